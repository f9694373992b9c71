namespace Waydown.Internal
{
    using System;
    using System.Collections.Concurrent;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using System.Reflection.Emit;

    /// <summary>Where the objects of one type keep their references.</summary>
    sealed class Shape
    {
        public Type Type;
        public bool IsDelegate;
        public bool IsDestructible;
        public bool IsArray;

        /// <summary>For each reference, the fields that lead to it through structs. In an array, from an element.</summary>
        public FieldInfo[][] Slots;

        /// <summary>Hands each reference of an object, or of its element at an index, to HeapWalk.Visit.</summary>
        public Action<HeapWalk, object, int> Read;

        public int Uses;
    }

    sealed class Shapes
    {
        public const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        // Compiling a reader costs as much as reading this many objects by reflection.
        const int UsesBeforeCompiling = 200;

        static readonly string[] OpaqueNamespaces =
        {
            "System.Reflection", "System.Runtime", "System.Threading", "System.IO", "System.Net", "System.Text",
            "System.Globalization", "System.Diagnostics", "System.Linq.Expressions",
        };

        static readonly ConcurrentDictionary<FieldInfo, Func<object, object>> Getters = new ConcurrentDictionary<FieldInfo, Func<object, object>>();

        readonly Dictionary<Type, Shape> known = new Dictionary<Type, Shape>();

        // Hashing a Type costs more than all else that the walk does for an object.
        readonly Shape[] recent = new Shape[1024];

        public Shapes(Host host)
        {
            Host = host;
        }

        public Host Host { get; }

        /// <summary>The types of which an instance was seen, in that order.</summary>
        public List<Type> Seen { get; } = new List<Type>();

        public static bool IsOurs(Type type) =>
            type.Assembly == typeof(Shapes).Assembly && (type.Namespace == "Waydown" || type.Namespace == "Waydown.Internal");

        /// <summary>The ways from a value of this type to references that may lead to a handler or its owner.</summary>
        public static IEnumerable<FieldInfo[]> SlotsIn(Type type)
        {
            if (IsOpaque(type)) return Array.Empty<FieldInfo[]>();
            return type.IsValueType ? FieldSlots(type) : new[] { Array.Empty<FieldInfo>() };
        }

        public static object Follow(object value, FieldInfo[] fields)
        {
            foreach (FieldInfo field in fields)
            {
                // A boxed Nullable is its value already.
                if (value != null && Nullable.GetUnderlyingType(field.DeclaringType) == null) value = GetterOf(field)(value);
            }
            return value;
        }

        public Shape Of(Type type)
        {
            int place = (int)(type.TypeHandle.Value.ToInt64() >> 3 & (recent.Length - 1));
            Shape shape = recent[place];
            if (shape != null && ReferenceEquals(shape.Type, type)) return shape;
            if (!known.TryGetValue(type, out shape))
            {
                known[type] = shape = Describe(type);
                Seen.Add(type);
            }
            return recent[place] = shape;
        }

        public static void Read(Shape shape, HeapWalk walk, object instance, int index)
        {
            if (shape.Read != null)
            {
                shape.Read(walk, instance, index);
                return;
            }
            if (++shape.Uses == UsesBeforeCompiling) shape.Read = Compile(shape);
            object start = shape.IsArray ? ((Array)instance).GetValue(index) : instance;
            for (int slot = 0; slot < shape.Slots.Length; slot++) walk.Visit(Follow(start, shape.Slots[slot]), slot);
        }

        static Func<object, object> GetterOf(FieldInfo field) => Getters.GetOrAdd(field, MakeGetter);

        static Func<object, object> MakeGetter(FieldInfo field)
        {
#if NETCOREAPP3_0_OR_GREATER
            // Here reflection runs the type's static constructor even for a field of an instance.
            Type type = field.DeclaringType;
            if (type.TypeInitializer != null && System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported)
            {
                var method = new DynamicMethod("Get", typeof(object), new[] { typeof(object) }, typeof(Shapes), true);
                ILGenerator il = method.GetILGenerator();
                il.Emit(OpCodes.Ldarg_0);
                il.Emit(type.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, type);
                il.Emit(OpCodes.Ldfld, field);
                il.Emit(OpCodes.Box, field.FieldType);
                il.Emit(OpCodes.Ret);
                return (Func<object, object>)method.CreateDelegate(typeof(Func<object, object>));
            }
#endif
            return field.GetValue;
        }

        static bool IsOpaque(Type type)
        {
            if (type.IsArray) return !SlotsIn(type.GetElementType()).Any();
            // Of a function pointer, older libraries tell only that it has no base class.
            bool isPointer = type.IsPointer || (type.BaseType == null && !type.IsInterface && type != typeof(object));
            if (type.IsPrimitive || type.IsEnum || isPointer || type == typeof(string) || IsOurs(type)) return true;
            if (typeof(Delegate).IsAssignableFrom(type)) return false;
            return typeof(MemberInfo).IsAssignableFrom(type) || typeof(WeakReference) == type
                || OpaqueNamespaces.Any(name => (type.Namespace ?? "").StartsWith(name, StringComparison.Ordinal));
        }

        static IEnumerable<FieldInfo[]> FieldSlots(Type type)
        {
            for (; type != null; type = type.BaseType)
            {
                foreach (FieldInfo field in type.GetFields(Declared | BindingFlags.Instance))
                {
                    // A UnityEvent's copy of its listeners, which older versions refresh only at the next call.
                    if (field.Name == "m_ExecutingCalls") continue;
                    // An inline array's or a primitive's field is of its own type.
                    if (field.FieldType == type && type.IsValueType) continue;
                    foreach (FieldInfo[] rest in SlotsIn(field.FieldType)) yield return new[] { field }.Concat(rest).ToArray();
                }
            }
        }

        Shape Describe(Type type)
        {
            var shape = new Shape
            {
                Type = type,
                IsArray = type.IsArray,
                IsDelegate = typeof(Delegate).IsAssignableFrom(type),
                IsDestructible = Host.Destructible != null && Host.Destructible.IsAssignableFrom(type),
                Slots = Array.Empty<FieldInfo[]>(),
            };
            try
            {
                if (!shape.IsDelegate && !IsOpaque(type))
                    shape.Slots = (type.IsArray ? SlotsIn(type.GetElementType()) : FieldSlots(type)).ToArray();
            }
            catch (Exception failure) when (GameCode.IsLoadFailure(failure))
            {
                // A field's type is in a library that is not installed.
            }
            return shape;
        }

        /// <summary>Null where code cannot be made at run time.</summary>
        static Action<HeapWalk, object, int> Compile(Shape shape)
        {
#if ENABLE_IL2CPP || (NET_STANDARD_2_0 && !NET_STANDARD_2_1)
            return null;
#else
            try
            {
                Type[] parameters = { typeof(HeapWalk), typeof(object), typeof(int) };
                var method = new DynamicMethod("Read", null, parameters, typeof(HeapWalk), true);
                ILGenerator il = method.GetILGenerator();
                LocalBuilder start = il.DeclareLocal(
                    shape.IsArray ? shape.Type.GetElementType().MakeByRefType() : shape.Type.IsValueType ? shape.Type.MakeByRefType() : shape.Type);
                il.Emit(OpCodes.Ldarg_1);
                il.Emit(shape.Type.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, shape.Type);
                if (shape.IsArray)
                {
                    il.Emit(OpCodes.Ldarg_2);
                    il.Emit(OpCodes.Ldelema, shape.Type.GetElementType());
                }
                il.Emit(OpCodes.Stloc, start);
                for (int slot = 0; slot < shape.Slots.Length; slot++)
                {
                    il.Emit(OpCodes.Ldarg_0);
                    il.Emit(OpCodes.Ldloc, start);
                    foreach (FieldInfo field in shape.Slots[slot]) il.Emit(field.FieldType.IsValueType ? OpCodes.Ldflda : OpCodes.Ldfld, field);
                    il.Emit(OpCodes.Ldc_I4, slot);
                    il.Emit(OpCodes.Call, typeof(HeapWalk).GetMethod(nameof(HeapWalk.Visit)));
                }
                il.Emit(OpCodes.Ret);
                return (Action<HeapWalk, object, int>)method.CreateDelegate(typeof(Action<HeapWalk, object, int>));
            }
            catch (NotSupportedException)
            {
                return null;
            }
#endif
        }
    }
}
