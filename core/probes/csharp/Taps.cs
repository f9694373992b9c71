namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection.Emit;

    /// <summary>Sees calls, by putting a handler of its own first in each event that has one of the game's.</summary>
    sealed class Taps
    {
        readonly List<Tap> placed = new List<Tap>();
        readonly object gate;
        readonly TraceFile trace;
        int events;

        public Taps(object gate, TraceFile trace)
        {
            this.gate = gate;
            this.trace = trace;
        }

        public void Add(Channel channel, int bus, IEnumerable<KeyValuePair<Delegate, int>> subs)
        {
#if !ENABLE_IL2CPP && !(NET_STANDARD_2_0 && !NET_STANDARD_2_1)
            if (!channel.IsEvent || !channel.IsDirect || channel.Field.IsInitOnly) return;
            var handlers = (Delegate)channel.Field.GetValue(channel.Holder);
            var invoke = handlers?.GetType().GetMethod("Invoke");
            if (invoke?.ReturnType != typeof(void)) return;
            Type[] parameters = new[] { typeof(Tap) }.Concat(invoke.GetParameters().Select(parameter => parameter.ParameterType)).ToArray();
            var method = new DynamicMethod("WaydownTap", null, parameters, typeof(Tap), true);
            ILGenerator il = method.GetILGenerator();
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Call, typeof(Tap).GetMethod(nameof(Tap.Raised)));
            il.Emit(OpCodes.Ret);
            var tap = new Tap { Taps = this, Channel = channel, Bus = bus, Subs = subs.ToList() };
            tap.Handler = method.CreateDelegate(handlers.GetType(), tap);
            channel.Field.SetValue(channel.Holder, Delegate.Combine(tap.Handler, handlers));
            placed.Add(tap);
#endif
        }

        public void RemoveAll()
        {
            foreach (Tap tap in placed) tap.Channel.Field.SetValue(tap.Channel.Holder, Delegate.Remove(tap.Handlers, tap.Handler));
            placed.Clear();
        }

        sealed class Tap
        {
            public Taps Taps { get; set; }
            public Channel Channel { get; set; }
            public int Bus { get; set; }
            public List<KeyValuePair<Delegate, int>> Subs { get; set; }
            public Delegate Handler { get; set; }
            public Delegate Handlers => (Delegate)Channel.Field.GetValue(Channel.Holder);

            public void Raised()
            {
                lock (Taps.gate)
                {
                    Taps.trace.Write("pub", "event", ++Taps.events, "topic", Channel.Topic, "bus", Bus);
                    // The very objects, since an equal handler that was added since is another subscription.
                    List<Delegate> called = Handlers?.GetInvocationList().ToList() ?? new List<Delegate>();
                    foreach (KeyValuePair<Delegate, int> sub in Subs)
                    {
                        int place = called.FindIndex(entry => ReferenceEquals(entry, sub.Key));
                        if (place < 0) continue;
                        called.RemoveAt(place);
                        Taps.trace.Write("deliver", "event", Taps.events, "sub", sub.Value);
                    }
                    Taps.trace.Flush();
                }
            }
        }
    }
}
