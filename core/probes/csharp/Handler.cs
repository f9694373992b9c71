namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;

    /// <summary>One entry of a delegate, seen through closures and a bus's own wrappers.</summary>
    sealed class Handler
    {
        const int DeepestWrapper = 4;

        public MethodInfo Method;

        /// <summary>The method's object, or the closure of a lambda.</summary>
        public object Target;

        /// <summary>The `this` of the method or lambda. Null if it has none.</summary>
        public object Owner;

        /// <summary>What else a lambda captured.</summary>
        public List<object> Captured = new List<object>();

        public static Handler Of(Delegate entry, Channel channel)
        {
            for (int depth = 0; ; depth++)
            {
                var handler = new Handler { Method = entry.Method, Target = entry.Target, Owner = entry.Target };
                if (entry.Target != null && Names.IsGenerated(entry.Target.GetType()))
                {
                    handler.Owner = null;
                    handler.ReadClosure(entry.Target, new List<object>());
                }
                Delegate inner = handler.Wrapped(channel);
                if (inner == null || depth == DeepestWrapper) return handler;
                entry = inner;
            }
        }

        static Type Outermost(Type type) => type.DeclaringType == null ? type : Outermost(type.DeclaringType);

        /// <summary>The game's handler inside `new Action(handler)`, or inside a lambda that the bus itself made.</summary>
        Delegate Wrapped(Channel channel)
        {
            if (Target is Delegate invoked) return invoked;
            Delegate[] captured = Captured.OfType<Delegate>().Where(other => other.Target != Target).ToArray();
            if (captured.Length != 1) return null;
            var maker = new MemberId(Outermost(Target.GetType()));
            return channel.Classes.Any(type => maker.Equals(new MemberId(Outermost(type)))) ? captured[0] : null;
        }

        void ReadClosure(object closure, List<object> seen)
        {
            seen.Add(closure);
            foreach (FieldInfo field in closure.GetType().GetFields(Shapes.Declared | BindingFlags.Instance))
            {
                object value = field.FieldType.IsValueType || field.FieldType.IsPointer ? null : field.GetValue(closure);
                if (value == null || value is string || seen.Any(other => other == value)) continue;
                // Roslyn's name for it, and that of Mono's compiler.
                if (field.Name == "<>4__this" || field.Name == "$this") Owner = value;
                else if (Names.IsGenerated(value.GetType())) ReadClosure(value, seen);
                else Captured.Add(value);
            }
        }
    }
}
