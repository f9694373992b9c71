namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Reflection;
    using System.Runtime.CompilerServices;

    /// <summary>How the walk came to an object: from the one numbered `From`, or from root ~`From`.</summary>
    struct Step
    {
        public int From;
        public int Slot;
        public int Index;
    }

    sealed class Root
    {
        public string Name;

        /// <summary>A static field and the struct fields inside it. Empty for an object that was handed in.</summary>
        public FieldInfo[] Fields = Array.Empty<FieldInfo>();
    }

    /// <summary>
    /// Finds all that the roots reach, nearest first, and runs none of the game's code. It stops at delegates,
    /// so what it does not reach is kept alive by a handler at most.
    /// </summary>
    sealed class HeapWalk
    {
        readonly Shapes shapes;
        Visited[] visited = new Visited[1024];

        // Open addressing: an object's hash in the high half and its number plus 1 in the low.
        long[] table = new long[2048];
        int done;
        Step current;

        public HeapWalk(Shapes shapes)
        {
            this.shapes = shapes;
        }

        public int Count { get; private set; }
        public List<Root> Roots { get; } = new List<Root>();
        public List<KeyValuePair<Delegate, Step>> Delegates { get; } = new List<KeyValuePair<Delegate, Step>>();

        public object ObjectAt(int number) => visited[number].Instance;
        public Step StepTo(int number) => visited[number].Step;
        public Shape ShapeAt(int number) => shapes.Of(visited[number].Instance.GetType());
        public bool Reached(object instance) => table[PlaceOf(instance, RuntimeHelpers.GetHashCode(instance))] != 0;

        /// <summary>Lets go of the game's objects. It keeps its memory, since getting that costs as much as a walk.</summary>
        public void Clear()
        {
            Array.Clear(visited, 0, Count);
            Array.Clear(table, 0, table.Length);
            Roots.Clear();
            Delegates.Clear();
            Count = done = 0;
        }

        public void AddRoot(object instance, string name) => AddRoot(instance, new Root { Name = name });

        public void AddRoot(object instance, Root root)
        {
            if (instance == null) return;
            current = new Step { From = ~Roots.Count };
            Roots.Add(root);
            Visit(instance, 0);
        }

        public void Visit(object instance, int slot)
        {
            if (instance == null || instance is string) return;
            current.Slot = slot;
            if (instance is Delegate handlers)
            {
                Delegates.Add(new KeyValuePair<Delegate, Step>(handlers, current));
                return;
            }
            if (Count == visited.Length) Grow();
            int hash = RuntimeHelpers.GetHashCode(instance);
            int place = PlaceOf(instance, hash);
            if (table[place] != 0) return;
            visited[Count].Instance = instance;
            visited[Count].Step = current;
            table[place] = (long)hash << 32 | (uint)++Count;
        }

        public void Run()
        {
            for (; done < Count; done++)
            {
                object instance = visited[done].Instance;
                Shape shape = shapes.Of(instance.GetType());
                // A destroyed object's events are over, and what it holds is not in use.
                if (shape.Slots.Length == 0 || (shape.IsDestructible && shapes.Host.IsDestroyed(instance))) continue;
                current = new Step { From = done };
                if (shape.IsArray) ReadArray(shape, (Array)instance);
                else Shapes.Read(shape, this, instance, 0);
            }
        }

        void ReadArray(Shape shape, Array array)
        {
            if (array is object[] references)
            {
                for (; current.Index < references.Length; current.Index++) Visit(references[current.Index], 0);
            }
            else if (array.Rank == 1 && array.GetLowerBound(0) == 0)
            {
                for (int length = array.Length; current.Index < length; current.Index++) Shapes.Read(shape, this, array, current.Index);
            }
            else
            {
                foreach (object element in array)
                {
                    for (int slot = 0; slot < shape.Slots.Length; slot++) Visit(Shapes.Follow(element, shape.Slots[slot]), slot);
                    current.Index++;
                }
            }
        }

        int FirstPlace(int hash) => unchecked((int)((ulong)((uint)hash * 0x9E3779B1u) * (ulong)table.Length >> 32));

        int PlaceOf(object instance, int hash)
        {
            for (int place = FirstPlace(hash); ; place = (place + 1) & (table.Length - 1))
            {
                long entry = table[place];
                if (entry == 0 || ((int)(entry >> 32) == hash && visited[(entry & int.MaxValue) - 1].Instance == instance)) return place;
            }
        }

        void Grow()
        {
            Array.Resize(ref visited, 2 * visited.Length);
            long[] old = table;
            table = new long[2 * visited.Length];
            foreach (long entry in old)
            {
                if (entry == 0) continue;
                int place = FirstPlace((int)(entry >> 32));
                while (table[place] != 0) place = (place + 1) & (table.Length - 1);
                table[place] = entry;
            }
        }

        struct Visited
        {
            public object Instance;
            public Step Step;
        }
    }
}
