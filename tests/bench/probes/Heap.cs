// Prints the CPU nanoseconds of one look by the probe and of one full garbage collection, a pair on each line.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

sealed class Item
{
    public Entity Holder { get; set; }
}

sealed class Entity
{
    public Entity Neighbour { get; set; }
    public List<Item> Items { get; } = new List<Item>(2);

    public void OnScored() => Items.Reverse();
}

static class Heap
{
    static readonly Dictionary<int, Entity> entities = new Dictionary<int, Entity>();

    static event Action Scored;

    // Process.TotalProcessorTime moves in steps of 10 ms.
    [DllImport("libc")]
    static extern int clock_gettime(int clock, [Out] long[] time);

    static double Time(Action work)
    {
        const int processCpuTime = 2;
        long[] start = new long[2], end = new long[2];
        clock_gettime(processCpuTime, start);
        work();
        clock_gettime(processCpuTime, end);
        return (end[0] - start[0]) * 1e9 + end[1] - start[1];
    }

    static void Main()
    {
        // Each is five objects: itself, a list, the list's array and two items.
        const int count = 40000;
        var random = new Random(1);
        for (int i = 0; i < count; i++)
        {
            var entity = entities[i] = new Entity();
            entity.Items.Add(new Item { Holder = entity });
            entity.Items.Add(new Item { Holder = entity });
            entity.Neighbour = entities[random.Next(i + 1)];
            if (i < 100) Scored += entity.OnScored;
        }
        Scored();
        Waydown.Probe probe = Waydown.Probe.Start();
        for (int round = 0; round < 22; round++)
        {
            double look = Time(() => probe.Open("Level"));
            GC.Collect(); // What the look left behind is not part of the peer's work.
            Console.WriteLine("{0:F0} {1:F0}", look, Time(GC.Collect));
        }
        probe.End();
    }
}
