namespace Waydown
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using Waydown.Internal;

    /// <summary>Settings for <see cref="Probe.Start"/>.</summary>
    public sealed class ProbeOptions
    {
        /// <summary>The trace's file, which is replaced.</summary>
        public string Path { get; set; } = "trace.jsonl";

        /// <summary>The assemblies that hold the game. By default, all but the runtime's and the engine's.</summary>
        public Func<Assembly, bool> IsGame { get; set; }

        /// <summary>Records calls too, by adding a handler to events. The game can notice: see the manual.</summary>
        public bool Deliveries { get; set; }
    }

    /// <summary>Looks at the game's events whenever a level opens or closes. It never throws.</summary>
    public sealed class Probe : IDisposable
    {
        readonly object gate = new object();
        readonly List<Level> open = new List<Level>();
        readonly List<KeyValuePair<string, WeakReference>> watched = new List<KeyValuePair<string, WeakReference>>();
        readonly Host host;
        readonly TraceFile trace;
        readonly GameCode code;
        readonly Statics statics;
        readonly Ledger ledger;
        readonly HeapWalk walk;
        readonly Taps taps;
        int levels;
        bool ended;

        internal Probe(ProbeOptions options, Host host)
        {
            this.host = host;
            trace = new TraceFile(options.Path, host.Warn);
            code = new GameCode(options.IsGame ?? host.IsGame);
            var shapes = new Shapes(host);
            walk = new HeapWalk(shapes);
            statics = new Statics(code, shapes);
            ledger = new Ledger(trace, code, host);
            taps = options.Deliveries ? new Taps(gate, trace) : null;
            trace.Write("trace", "version", 1, "app", host.App, "engine", host.Engine, "calls", options.Deliveries);
            trace.Write("source", "name", "C# events and delegates that static fields reach");
            foreach (string unseen in host.Unseen) trace.Write("source", "name", unseen, "watched", false);
            trace.Flush();
            AppDomain.CurrentDomain.ProcessExit += OnExit;
        }

        /// <summary>The probe that was started last, or null.</summary>
        public static Probe Current { get; private set; }

        /// <summary>Starts a trace. A probe that is running already is ended first.</summary>
        public static Probe Start(ProbeOptions options = null)
        {
            Current?.End();
            Host host = Host.Create();
            Current = new Probe(options ?? new ProbeOptions { Path = host.TracePath }, host);
            host.Follow(Current);
            return Current;
        }

        /// <summary>Also looks at what this object reaches: for a game or bus that no static field holds.</summary>
        public Probe Watch(object root)
        {
            if (root == null) return this;
            Guarded(() => watched.Add(new KeyValuePair<string, WeakReference>(Names.Of(root.GetType()), new WeakReference(root))));
            return this;
        }

        /// <summary>A level begins. If one of this name is open, it is closed first.</summary>
        public void Open(string name) => Guarded(() =>
        {
            Look(open.ToArray(), open.ToArray());
            Finish(name);
            Begin(name, name);
        });

        /// <summary>The level is over and its teardown has run.</summary>
        public void Close(string name) => Change(name, null, null);

        /// <summary>Findings are judged as of now. The end of the process calls it too.</summary>
        public void End() => Stop(look: true);

        /// <summary>The same as <see cref="End"/>.</summary>
        public void Dispose() => End();

        /// <summary>An engine tells of a scene only once its objects have subscribed. Either key may be null.</summary>
        internal void Change(object closed, object opened, string name) => Guarded(() =>
        {
            Level[] before = open.ToArray();
            Level[] fresh = opened == null ? before : new[] { Begin(opened, name) };
            Look(closed == null ? fresh : before, fresh);
            Finish(closed);
        });

        // An engine has destroyed every object by now, which would make ghosts of all their handlers.
        void OnExit(object sender, EventArgs arguments) => Stop(look: host.Engine == null);

        void Stop(bool look)
        {
            if (look) Guarded(() => Look(open.ToArray(), open.ToArray()));
            Guarded(() =>
            {
                ended = true;
                AppDomain.CurrentDomain.ProcessExit -= OnExit;
                taps?.RemoveAll();
                foreach (string types in statics.Skipped)
                {
                    trace.Write("source", "name", "the static fields of " + types, "watched", false,
                        "note", "Reading them might have run a static constructor that the game had not.");
                }
                trace.Write("end");
                trace.Dispose();
            });
        }

        Level Begin(object key, string name)
        {
            var level = new Level { Key = key, Id = name + "#" + ++levels };
            open.Add(level);
            trace.Write("open", "scope", level.Id, "name", name);
            return level;
        }

        void Finish(object key)
        {
            Level level = open.Find(candidate => Equals(candidate.Key, key));
            if (level == null) return;
            open.Remove(level);
            level.Closed = true;
            trace.Write("close", "scope", level.Id);
        }

        /// <summary>New handlers belong to `strays`, or to `living` if the game still holds their owner.</summary>
        void Look(Level[] strays, Level[] living)
        {
            code.ReadNewAssemblies();
            taps?.RemoveAll();
            statics.AddRoots(walk, first: true);
            watched.RemoveAll(root => !root.Value.IsAlive);
            foreach (var root in watched) walk.AddRoot(root.Value.Target, root.Key);
            foreach (object root in host.Roots().Where(root => code.Owns(root.GetType())))
                walk.AddRoot(root, Names.Of(root.GetType()));
            do walk.Run();
            while (statics.AddRoots(walk, first: false));
            ledger.Update(walk, strays, living, taps);
        }

        void Guarded(Action work)
        {
            lock (gate)
            {
                if (ended) return;
                try
                {
                    work();
                }
                catch (Exception failure)
                {
                    // A look that is missed puts handlers in the wrong level, so none may follow it.
                    ended = true;
                    host.Warn("waydown: the probe has stopped: " + failure);
                    trace.Write("dropped", "count", 1);
                    trace.Dispose();
                }
                walk.Clear();
                trace.Flush();
            }
        }
    }
}
