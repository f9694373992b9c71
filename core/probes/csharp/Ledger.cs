namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using System.Runtime.CompilerServices;

    sealed class Level
    {
        public object Key;
        public string Id;
        public bool Closed;
    }

    /// <summary>What the trace says of a subscription. Each claims more than the one before.</summary>
    enum Standing
    {
        /// <summary>Nothing shows that it should end with a level.</summary>
        Lasting,

        /// <summary>It came with a level, and nothing but the event holds its owner.</summary>
        Stray,

        /// <summary>The same, and another level has left one too.</summary>
        PiledUp,

        /// <summary>The engine has destroyed its owner.</summary>
        Orphan,
    }

    /// <summary>Compares each look with the one before, and writes the difference. It keeps no object alive.</summary>
    sealed class Ledger
    {
        readonly TraceFile trace;
        readonly GameCode code;
        readonly Host host;
        readonly Sites sites;
        readonly ConditionalWeakTable<object, Identity> identities = new ConditionalWeakTable<object, Identity>();
        readonly Dictionary<object, Bus> buses = new Dictionary<object, Bus>();
        readonly Dictionary<object, string[]> places = new Dictionary<object, string[]>();
        Dictionary<object, List<Sub>> subs = new Dictionary<object, List<Sub>>();
        int lastId;
        int looks;

        public Ledger(TraceFile trace, GameCode code, Host host)
        {
            this.trace = trace;
            this.code = code;
            this.host = host;
            sites = new Sites(code);
        }

        public void Update(HeapWalk walk, Level[] strays, Level[] living, Taps taps)
        {
            looks++;
            Dictionary<object, List<Sub>> earlier = subs;
            subs = new Dictionary<object, List<Sub>>();
            var sightings = new List<Sighting>();
            foreach (KeyValuePair<Delegate, Step> found in walk.Delegates)
            {
                Channel channel = Channel.At(walk, found.Value, code);
                if (channel == null) continue;
                foreach (Delegate entry in found.Key.GetInvocationList())
                {
                    Sighting seen = See(entry, channel, walk);
                    if (seen == null) continue;
                    seen.Sub = Match(seen, earlier) ?? new Sub { Look = looks, Levels = seen.IsInUse ? living : strays };
                    subs.At(seen.Key).Add(seen.Sub);
                    sightings.Add(seen);
                }
            }
            foreach (Sub gone in earlier.Values.SelectMany(list => list)) trace.Write("unsub", "sub", gone.Id);
            EndLostBuses(walk);
            foreach (var alike in sightings.GroupBy(seen => Tuple.Create(seen.Bus, seen.Channel.Topic, seen.KeyId, seen.Handler.Method)))
            {
                bool piledUp = alike.Where(seen => !seen.IsInUse && seen.Sub.Levels.Length > 0).Select(seen => seen.Sub.Levels.Last()).Distinct().Count() > 1;
                foreach (Sighting seen in alike) Declare(seen, Judge(seen, piledUp));
            }
            if (taps == null) return;
            foreach (var tapped in sightings.GroupBy(seen => seen.Channel))
                taps.Add(tapped.Key, tapped.First().Bus.Id, tapped.Select(seen => new KeyValuePair<Delegate, int>(seen.Entry, seen.Sub.Id)));
        }

        static Sub Match(Sighting seen, Dictionary<object, List<Sub>> earlier)
        {
            if (!earlier.TryGetValue(seen.Key, out List<Sub> copies) || copies.Count == 0) return null;
            Sub oldest = copies[0];
            copies.RemoveAt(0);
            return oldest;
        }

        static Standing Judge(Sighting seen, bool piledUp)
        {
            if (seen.IsOrphan) return seen.Channel.IsHomeMade ? Standing.Stray : Standing.Orphan;
            Level[] levels = seen.Sub.Levels;
            if (seen.IsInUse || levels.Length == 0) return Standing.Lasting;
            // With several levels open, which one it came with matters only until all have closed.
            bool isCertain = levels.Length == 1 || levels.All(level => level.Closed);
            if (piledUp) return isCertain && !seen.Channel.IsHomeMade ? Standing.PiledUp : Standing.Stray;
            // One copy does no harm if it has no object to outlive, or came with its bus, as in a singleton made late.
            bool hasObject = seen.Handler.Owner != null || seen.HasCaptured;
            bool cameWithBus = seen.Channel.Holder != null && seen.Bus.Look == seen.Sub.Look;
            return hasObject && !cameWithBus ? Standing.Stray : Standing.Lasting;
        }

        Identity IdentityOf(object instance) => identities.GetValue(instance, _ => new Identity { Id = ++lastId });

        bool IsDestroyed(object instance) => host.Destructible != null && host.Destructible.IsInstanceOfType(instance) && host.IsDestroyed(instance);

        bool IsInUse(object instance, HeapWalk walk) =>
            host.Destructible != null && host.Destructible.IsInstanceOfType(instance) ? !host.IsDestroyed(instance) : walk.Reached(instance);

        /// <summary>Null for what is no subscription of the game's.</summary>
        Sighting See(Delegate entry, Channel channel, HeapWalk walk)
        {
            // A function that is kept for its result is a factory, a comparer or the like.
            if (!channel.IsEvent && entry.Method.ReturnType != typeof(void) && entry.Method.ReturnType.Namespace != "System.Threading.Tasks") return null;
            Handler handler = Handler.Of(entry, channel);
            Type home = GameCode.IsDynamic(handler.Method) ? null : handler.Method.DeclaringType;
            if (home != null && Shapes.IsOurs(home)) return null;
            var seen = new Sighting { Entry = entry, Channel = channel, Handler = handler };
            object place = Tuple.Create(handler.Method, channel.Field, channel.Topic, channel.Fields.LastOrDefault());
            if (!places.TryGetValue(place, out seen.Sites)) places[place] = seen.Sites = sites.Of(handler.Method, channel);
            if (seen.Sites.Length == 0 && !code.Owns(home) && !(home == null && channel.IsEvent)) return null;

            object[] objects = handler.Owner != null ? new[] { handler.Owner }
                : handler.Captured.Where(other => code.Owns(other.GetType()) && !(other is Delegate)).ToArray();
            seen.HasCaptured = objects.Length > 0;
            seen.IsInUse = objects.Length > 0 && objects.All(other => IsInUse(other, walk));
            seen.IsOrphan = handler.Owner != null && IsDestroyed(handler.Owner);
            seen.Bus = BusOf(channel);
            seen.KeyId = channel.Key == null || channel.Key is string || channel.Key.GetType().IsValueType ? 0 : IdentityOf(channel.Key).Id;
            seen.Key = Tuple.Create(seen.Bus, channel.Topic, seen.KeyId, handler.Method, handler.Target == null ? 0 : IdentityOf(handler.Target).Id);
            return seen;
        }

        Bus BusOf(Channel channel)
        {
            object key = channel.Holder != null ? IdentityOf(channel.Holder) : (object)channel.Field?.DeclaringType ?? channel.Bus;
            if (buses.TryGetValue(key, out Bus bus)) return bus;
            bus = buses[key] = new Bus { Id = ++lastId, Look = looks, Holder = channel.Holder == null ? null : new WeakReference(channel.Holder) };
            trace.Write("bus", "bus", bus.Id, "name", channel.Bus, "api", "csharp", "ref", channel.Holder == null ? channel.Bus : null);
            return bus;
        }

        void EndLostBuses(HeapWalk walk)
        {
            foreach (KeyValuePair<object, Bus> pair in buses.Where(pair => pair.Value.Holder != null).ToList())
            {
                object holder = pair.Value.Holder.Target;
                if (holder != null && walk.Reached(holder)) continue;
                buses.Remove(pair.Key);
                trace.Write("bus_end", "bus", pair.Value.Id, "why", "collected");
            }
        }

        /// <summary>A record cannot be changed, so a subscription whose standing has changed is written anew.</summary>
        void Declare(Sighting seen, Standing standing)
        {
            Sub sub = seen.Sub;
            if (sub.Id != 0 && sub.Standing == standing) return;
            if (sub.Id != 0) trace.Write("unsub", "sub", sub.Id);
            sub.Id = ++lastId;
            sub.Standing = standing;
            MethodInfo method = seen.Handler.Method;
            int? owner = OwnerId(seen.Handler.Owner, standing == Standing.Orphan);
            Level level = standing == Standing.Lasting ? null : sub.Levels.LastOrDefault();
            bool isLibrary = seen.Sites.All(site => !site.Contains(":")) && code.Owns(method.DeclaringType)
                && method.Module.Assembly != typeof(Ledger).Assembly && sites.HasSource(typeof(Ledger).Module) && !sites.HasSource(method.Module);
            // Two closures of one lambda differ in what they captured, so they are no duplicates.
            bool isClosure = seen.Handler.Target != seen.Handler.Owner;
            string name = Names.Of(method) + "#" + IdentityOf(method).Id + (isClosure ? "." + IdentityOf(seen.Handler.Target).Id : "");
            trace.Write("sub", "sub", sub.Id, "topic", seen.Channel.Topic, "bus", seen.Bus.Id, "owner", owner, "scope", level?.Id,
                "guessed", level != null && standing == Standing.Stray ? (object)true : null,
                "handler", name,
                "site", seen.Sites.Length == 0 ? Names.Of(method) : seen.Sites.Length == 1 ? seen.Sites[0] : null,
                "sites", seen.Sites.Length > 1 ? seen.Sites : null,
                "library", isLibrary ? (object)true : null);
        }

        /// <summary>A destroyed owner gets a second id, so that only its orphans are confirmed by its end.</summary>
        int? OwnerId(object owner, bool destroyed)
        {
            if (owner == null) return null;
            Identity identity = IdentityOf(owner);
            if ((destroyed ? identity.AsDestroyed : identity.AsOwner) == 0)
            {
                trace.Write("object", "object", ++lastId, "class", Names.Of(owner.GetType()));
                if (destroyed) trace.Write("destroy", "object", identity.AsDestroyed = lastId);
                else identity.AsOwner = lastId;
            }
            return destroyed ? identity.AsDestroyed : identity.AsOwner;
        }

        sealed class Identity
        {
            public int Id;
            public int AsOwner;
            public int AsDestroyed;
        }

        sealed class Bus
        {
            public int Id;
            public int Look;
            public WeakReference Holder;
        }

        sealed class Sub
        {
            public int Id;
            public int Look;
            public Standing Standing;

            /// <summary>Those that were open when it came.</summary>
            public Level[] Levels;
        }

        /// <summary>A subscription as one look saw it.</summary>
        sealed class Sighting
        {
            public Delegate Entry;
            public Channel Channel;
            public Handler Handler;
            public string[] Sites;
            public Bus Bus;
            public int KeyId;
            public object Key;
            public Sub Sub;
            public bool HasCaptured;
            public bool IsInUse;
            public bool IsOrphan;
        }
    }
}
