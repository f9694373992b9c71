// A game that is right, in ways that look like leaks. It must print the same with and without the probe.
using System;
using System.Collections.Generic;

static class Signals
{
    public static event Action Changed;

    public static void Raise() => Console.WriteLine("{0} listen", Changed?.GetInvocationList().Length ?? 0);
}

static class NeverUsed
{
    public static Action Handlers = null;

    static NeverUsed()
    {
        Console.WriteLine("a static constructor ran");
    }
}

static class NeverLoaded
{
    public static readonly object Texture = Load();

    static object Load()
    {
        Console.WriteLine("a field initialiser ran");
        return new object();
    }
}

static class NeverUsed<T>
{
    public static Action Handlers = null;

    static NeverUsed()
    {
        Console.WriteLine("a generic's static constructor ran");
    }
}

static class Broken
{
    public static readonly object First = new object();

    static Broken()
    {
        throw new InvalidOperationException();
    }
}

abstract class Service
{
    protected Service()
    {
        Signals.Changed += Refresh;
        Saved += new Log().Write;
    }

    public event Action Saved;

    void Refresh() => Saved();

    sealed class Log
    {
        int lines;

        public void Write() => lines++;
    }
}

sealed class Music : Service
{
    public static readonly Lazy<Music> Instance = new Lazy<Music>(() => new Music());
}

sealed class Saves : Service
{
    static Saves instance;

    public static Saves Instance => instance ?? (instance = new Saves());
}

// Companions join in different levels, from one line, and stay. Only structs lead to them.
struct Seat
{
    public Companion Who;
}

sealed class Companion
{
    int steps;

    public Companion()
    {
        Signals.Changed += () => steps++; // grows
    }

    public override int GetHashCode() => throw new InvalidOperationException();

    public override bool Equals(object other) => throw new InvalidOperationException();

    public override string ToString() => throw new InvalidOperationException();
}

// An instance does not run field initialisers, but reading its fields by reflection would.
sealed class Odd
{
    public static readonly object Texture = NeverLoaded.Texture;

    public KeyValuePair<string, object>? Maybe { get; } = new KeyValuePair<string, object>("a", new object());
    public Unready Part { get; set; }
#if NETCOREAPP3_0_OR_GREATER
    public unsafe delegate*<void> Native { get; } = (delegate*<void>)12345;
#endif
}

struct Unready
{
    public static readonly object Table = new object();

    static Unready()
    {
        Console.WriteLine("a struct's static constructor ran");
    }

    public object Held { get; set; }
}

sealed class Room
{
    public event Action Left;

    public Room()
    {
        Left += new Door().Shut;
        Signals.Changed += Leave;
    }

    ~Room()
    {
        Correct.RoomsCollected++;
    }

    public void Leave()
    {
        Left();
        Signals.Changed -= Leave;
    }

    sealed class Door
    {
        int times;

        public void Shut() => times++;
    }
}

static class Correct
{
    public static int RoomsCollected;
    static readonly Seat[,] seats = new Seat[2, 2];
    static readonly Dictionary<int, Func<int>> factories = new Dictionary<int, Func<int>>();
    static readonly Queue<Action> later = new Queue<Action>();
    static readonly List<KeyValuePair<string, object>> crowd = new List<KeyValuePair<string, object>>();
    static Room room;

    public static void Play(Waydown.Probe probe, bool never)
    {
        if (never) Console.WriteLine("{0}{1}{2}", NeverUsed.Handlers, NeverUsed<int>.Handlers, Unused());
        try
        {
            Console.WriteLine(ReadBroken());
        }
        catch (TypeInitializationException)
        {
            Console.WriteLine("broken");
        }
        // Enough of one type for its reader to be compiled, and a chain too deep for recursion.
        var chain = new LinkedList<object>();
        for (int i = 0; i < 50000; i++) chain.AddLast(new Seat());
        chain.AddLast(default(Unready));
        for (int i = 0; i < 1000; i++) crowd.Add(new KeyValuePair<string, object>("odd", i > 0 ? new Odd() : (object)chain));
        // On a thread of its own, so that no stale stack slot keeps a room.
        var levels = new System.Threading.Thread(() =>
        {
            for (int run = 0; run < 3; run++) PlayLevel(probe, run, chain);
        });
        levels.Start();
        levels.Join();
        room = null;
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.WriteLine("{0} rooms collected", RoomsCollected);
        probe?.End();
    }

    static object Unused() => NeverLoaded.Texture;

    static object ReadBroken() => Broken.First;

    static void OnChanged() => Console.Write("");

    static void PlayLevel(Waydown.Probe probe, int run, LinkedList<object> chain)
    {
        probe?.Open("Cave");
        room = new Room();
        GC.KeepAlive(run == 0 ? (object)Music.Instance.Value : Saves.Instance);
        if (run == 0) seats[1, 1].Who = new Companion();
        else chain.AddLast(new Seat { Who = new Companion() });
        Signals.Changed -= OnChanged;
        Signals.Changed += OnChanged;
        factories[run] = () => run;
        later.Enqueue(() => Console.Write(run));
        probe?.Open("Menu");
        probe?.Close("Menu");
        room.Leave();
        probe?.Close("Cave");
        Signals.Raise();
    }
}
