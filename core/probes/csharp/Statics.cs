namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using System.Reflection.Emit;
    using System.Runtime.InteropServices;

    /// <summary>
    /// The static fields that can be read without changing the game. Reading one runs its type's static
    /// constructor, so a type that has one is read only if that has run, or could not be told from not running.
    /// </summary>
    sealed class Statics
    {
        readonly GameCode code;
        readonly Shapes shapes;
        readonly HashSet<Type> considered = new HashSet<Type>();
        readonly HashSet<Type> instantiated = new HashSet<Type>();
        readonly List<Holder> waiting = new List<Holder>();
        readonly List<Root> readable = new List<Root>();
        int typesTaken;
        int shapesTaken;
        int rootsGiven;

        public Statics(GameCode code, Shapes shapes)
        {
            this.code = code;
            this.shapes = shapes;
        }

        /// <summary>The types of which it is not known whether they hold handlers, a list for each assembly.</summary>
        public IEnumerable<string> Skipped =>
            from holder in waiting
            where !holder.KnownEmpty
            group Names.Of(holder.Type) by holder.Type.Assembly into names
            select string.Join(", ", names.Distinct()) + " in " + names.Key.GetName().Name;

        /// <summary>Adds what this walk does not have yet, and tells whether there was any.</summary>
        public bool AddRoots(HeapWalk walk, bool first)
        {
            if (first) rootsGiven = 0;
            for (; typesTaken < code.Types.Count; typesTaken++) Consider(code.Types[typesTaken]);
            for (; shapesTaken < shapes.Seen.Count; shapesTaken++)
            {
                for (Type type = shapes.Seen[shapesTaken]; type != null && code.Owns(type); type = type.BaseType)
                {
                    if (!type.IsValueType) instantiated.Add(type); // A struct can be made without running anything.
                    Consider(type);
                }
            }
            foreach (Holder holder in waiting.Where(HasRun).ToList())
            {
                waiting.Remove(holder);
                readable.AddRange(holder.Roots);
            }
            bool any = rootsGiven < readable.Count;
            for (; rootsGiven < readable.Count; rootsGiven++) walk.AddRoot(Read(readable[rootsGiven]), readable[rootsGiven]);
            return any;
        }

        static object Read(Root root)
        {
            try
            {
                return Shapes.Follow(root.Fields[0].GetValue(null), root.Fields.Skip(1).ToArray());
            }
            catch (Exception failure) when (failure is TypeInitializationException || failure is TargetInvocationException)
            {
                return null; // The game's own first use of the type threw.
            }
        }

        static bool IsLazy(Type type) => (type.Attributes & TypeAttributes.BeforeFieldInit) != 0;

        /// <summary>Whether the code only makes objects and stores them in `type`, so that nobody can tell when it ran.</summary>
        static bool IsHarmless(MethodBase method, Type type, int depth)
        {
            Type home = method.DeclaringType;
            if (typeof(Delegate).IsAssignableFrom(home) || home == typeof(object)) return method.IsConstructor;
            if (home.Assembly == typeof(object).Assembly || (home.Namespace ?? "").StartsWith("System.Collections", StringComparison.Ordinal))
            {
                if (method.Name == "GetTypeFromHandle" || method.Name == "Empty" || method.Name == "InitializeArray") return true;
                return method.IsConstructor && (home.Name == "Lazy`1" || home.Namespace.StartsWith("System.Collections", StringComparison.Ordinal));
            }
            if (!method.IsConstructor && depth > 0) return false;
            if (depth > 4 || (home != type && home.TypeInitializer != null && !Names.IsGenerated(home))) return false;
            List<Instruction> body = Instruction.Of(method, null);
            return body.Count > 0 && body.All(step =>
            {
                if (step.Code.OperandType == OperandType.InlineField)
                    return step.Operand is FieldInfo field && (!field.IsStatic || Names.WrittenByHand(field.DeclaringType).Name == type.Name);
                if (step.Code.FlowControl == FlowControl.Call) return step.Operand is MethodBase called && IsHarmless(called, type, depth + 1);
                return step.Code.FlowControl != FlowControl.Throw;
            });
        }

        void Consider(Type type)
        {
            if (type.ContainsGenericParameters || Names.IsGenerated(type) || Shapes.IsOurs(type) || !considered.Add(type)) return;
            try
            {
                // Of an engine's class, only the events: its other statics would make everything seem in use.
                IEnumerable<Root> roots =
                    from field in type.GetFields(Shapes.Declared | BindingFlags.Static)
                    where !field.IsLiteral && !field.Name.StartsWith("<>", StringComparison.Ordinal)
                    where code.Owns(type) || typeof(Delegate).IsAssignableFrom(field.FieldType)
                    from rest in Shapes.SlotsIn(field.FieldType)
                    select new Root { Name = Names.Of(type), Fields = new[] { field }.Concat(rest).ToArray() };
                var holder = new Holder { Type = type, Roots = roots.ToArray() };
                if (holder.Roots.Length == 0) return;
                if (type.TypeInitializer == null || (IsLazy(type) && IsHarmless(type.TypeInitializer, type, 0))) readable.AddRange(holder.Roots);
                else waiting.Add(holder);
            }
            catch (Exception failure) when (GameCode.IsLoadFailure(failure))
            {
                // It needs a library that is not installed, so the game cannot have used it either.
            }
        }

        bool HasRun(Holder holder)
        {
            // An explicit static constructor runs before the first instance is made. Field initialisers need not.
            if (!IsLazy(holder.Type) && instantiated.Contains(holder.Type)) return true;
            holder.KnownEmpty = true;
            foreach (Root root in holder.Roots)
            {
                bool? isSet = Peek.IsSet(root.Fields[0]);
                if (isSet == true) return true;
                holder.KnownEmpty &= isSet == false;
            }
            return false;
        }

        sealed class Holder
        {
            public Type Type;
            public Root[] Roots;
            public bool KnownEmpty;
        }
    }

    /// <summary>Asks the runtime itself for a static field, since reflection would run the static constructor.</summary>
    static class Peek
    {
#if NETCOREAPP3_0_OR_GREATER
        static readonly MethodInfo DotNet8 = Environment.Version.Major != 8 ? null
            : typeof(RuntimeFieldHandle).GetMethod("GetValue", BindingFlags.NonPublic | BindingFlags.Static);
#endif

        /// <summary>Whether the field holds a reference. Null when that cannot be told.</summary>
        public static bool? IsSet(FieldInfo field)
        {
            if (field.FieldType.IsValueType || field.IsDefined(typeof(ThreadStaticAttribute), false)) return null;
#if NETCOREAPP3_0_OR_GREATER
            // The statics of these have no storage before their first use, and the runtime does not check.
            Type type = field.DeclaringType;
            if (DotNet8 == null || type.IsGenericType || type.Assembly.IsCollectible || type.Assembly.IsDynamic) return null;
            // The last argument says that the static constructor has been seen to.
            return DotNet8.Invoke(null, new object[] { field, null, field.FieldType, type, true }) != null;
#elif ENABLE_IL2CPP
            return null;
#else
            return OnMono(field);
#endif
        }

#if !NETCOREAPP3_0_OR_GREATER && !ENABLE_IL2CPP
        static bool monoIsMissing = Type.GetType("Mono.Runtime") == null;

        static bool? OnMono(FieldInfo field)
        {
            if (monoIsMissing) return null;
            try
            {
                IntPtr statics = mono_class_vtable(mono_domain_get(), mono_class_from_mono_type(field.DeclaringType.TypeHandle.Value));
                if (statics == IntPtr.Zero) return null;
                mono_field_static_get_value(statics, field.FieldHandle.Value, out IntPtr value);
                return value != IntPtr.Zero;
            }
            catch (TypeLoadException)
            {
                monoIsMissing = true; // This host does not export Mono's embedding calls.
                return null;
            }
        }

        [DllImport("__Internal")]
        static extern IntPtr mono_domain_get();

        [DllImport("__Internal")]
        static extern IntPtr mono_class_from_mono_type(IntPtr type);

        [DllImport("__Internal")]
        static extern IntPtr mono_class_vtable(IntPtr domain, IntPtr type);

        [DllImport("__Internal")]
        static extern void mono_field_static_get_value(IntPtr statics, IntPtr field, out IntPtr value);
#endif
    }
}
