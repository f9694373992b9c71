namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.Linq;
    using System.Reflection;

    /// <summary>A field or method, the same for every instantiation of a generic.</summary>
    struct MemberId : IEquatable<MemberId>
    {
        readonly Module module;
        readonly int token;

        public MemberId(MemberInfo member)
        {
            module = member.Module;
            token = member.MetadataToken;
        }

        public bool Equals(MemberId other) => token == other.token && module == other.module;
        public override bool Equals(object other) => other is MemberId id && Equals(id);
        public override int GetHashCode() => token;
    }

    /// <summary>An index of the game's IL: its types, and where it hands delegates on.</summary>
    sealed class GameCode
    {
        const BindingFlags Members = Shapes.Declared | BindingFlags.Static | BindingFlags.Instance;

        // A generic can instantiate itself without end.
        const int LongestTypeName = 400;

        readonly Func<Assembly, bool> isGame;
        readonly Dictionary<Assembly, bool> assemblies = new Dictionary<Assembly, bool>();
        readonly Dictionary<Module, Dictionary<int, object>> tokens = new Dictionary<Module, Dictionary<int, object>>();
        readonly Dictionary<string, List<MethodInfo>> virtuals = new Dictionary<string, List<MethodInfo>>();
        readonly HashSet<MemberInfo> noted = new HashSet<MemberInfo>();
        readonly Queue<MethodBase> instantiations = new Queue<MethodBase>();

        public GameCode(Func<Assembly, bool> isGame)
        {
            this.isGame = isGame;
        }

        /// <summary>Those that may have static handlers, with the generics that the game instantiates. It only grows.</summary>
        public List<Type> Types { get; } = new List<Type>();

        public DelegateFlow Flow { get; } = new DelegateFlow();

        public static bool IsLoadFailure(Exception failure) =>
            failure is TypeLoadException || failure is IOException || failure is BadImageFormatException || failure is MemberAccessException
            || failure is ArgumentException || failure is NotSupportedException || failure is InvalidOperationException
            || failure is System.Security.VerificationException;

        /// <summary>Made at run time. .NET gives it no type and throws for its token; Mono gives it the token 0.</summary>
        public static bool IsDynamic(MethodBase method) => method.DeclaringType == null || method.MetadataToken == 0;

        public bool Owns(Type type) => type != null && assemblies.TryGetValue(type.Assembly, out bool owned) && owned && !Shapes.IsOurs(type);

        public List<Instruction> BodyOf(MethodBase method)
        {
            if (!tokens.TryGetValue(method.Module, out var resolved)) tokens[method.Module] = resolved = new Dictionary<int, object>();
            return Instruction.Of(method, resolved);
        }

        /// <summary>The method, and the game's methods that may override or implement it.</summary>
        public IEnumerable<MethodBase> MayRunFor(MethodBase method)
        {
            yield return method;
            if (!method.IsVirtual || !virtuals.TryGetValue(ShortName(method), out List<MethodInfo> namesakes)) yield break;
            foreach (MethodInfo other in namesakes)
            {
                if (MayOverride(other, method)) yield return other;
            }
        }

        public static bool MayOverride(MethodBase method, MethodBase declared)
        {
            if (ShortName(method) != ShortName(declared) || method.GetParameters().Length != declared.GetParameters().Length) return false;
            var home = new MemberId(declared.DeclaringType);
            for (Type type = method.DeclaringType; type != null; type = type.BaseType)
            {
                if (home.Equals(new MemberId(type))) return true;
            }
            // A base class's method can implement an interface that only a derived class lists.
            return declared.DeclaringType.IsInterface;
        }

        /// <summary>An explicit implementation's name starts with its interface's.</summary>
        public static string ShortName(MethodBase method) => method.Name.Substring(method.Name.LastIndexOf('.') + 1);

        public void ReadNewAssemblies()
        {
            // Reading one can load others.
            while (true)
            {
                Assembly[] fresh = AppDomain.CurrentDomain.GetAssemblies().Where(assembly => !assemblies.ContainsKey(assembly)).ToArray();
                if (fresh.Length == 0) return;
                foreach (Assembly assembly in fresh) assemblies[assembly] = !assembly.IsDynamic && isGame(assembly);
                foreach (Type type in fresh.Where(assembly => assemblies[assembly]).SelectMany(TypesOf).Where(Owns)) Attempt(() => Read(type));
                while (instantiations.Count > 0) Attempt(() => ReadInstantiation(instantiations.Dequeue()));
            }
        }

        static IEnumerable<Type> TypesOf(Assembly assembly)
        {
            try
            {
                return assembly.GetTypes();
            }
            catch (ReflectionTypeLoadException partly)
            {
                return partly.Types;
            }
        }

        /// <summary>Code that needs a library which is not installed cannot run, so it can be left out.</summary>
        static void Attempt(Action work)
        {
            try
            {
                work();
            }
            catch (Exception failure) when (IsLoadFailure(failure))
            {
            }
        }

        void Read(Type type)
        {
            NoteType(type);
            foreach (MethodBase method in type.GetMethods(Members).Concat<MethodBase>(type.GetConstructors(Members)))
            {
                if (method.IsVirtual) virtuals.At(ShortName(method)).Add((MethodInfo)method);
                Attempt(() =>
                {
                    List<Instruction> body = BodyOf(method);
                    NoteUses(body);
                    Flow.Read(method, body);
                });
            }
        }

        void ReadInstantiation(MethodBase method)
        {
            NoteUses(BodyOf(method));
            if (!method.IsVirtual || !method.IsGenericMethod) return;
            Type[] arguments = method.GetGenericArguments();
            foreach (MethodInfo other in MayRunFor(method).Skip(1).Cast<MethodInfo>())
            {
                if (other.GetGenericArguments().Length == arguments.Length && !other.DeclaringType.ContainsGenericParameters)
                    Attempt(() => NoteMember(other.MakeGenericMethod(arguments)));
            }
        }

        void NoteUses(List<Instruction> body)
        {
            foreach (Instruction step in body)
            {
                if (step.Operand is MemberInfo member && member.DeclaringType != null) NoteMember(member);
            }
        }

        void NoteMember(MemberInfo member)
        {
            var method = member as MethodBase;
            Type type = member.DeclaringType;
            bool isGeneric = type.IsGenericType || (method != null && method.IsGenericMethod);
            bool addsToStaticEvent = method != null && method.IsStatic && method.Name.StartsWith("add_", StringComparison.Ordinal);
            if (!(isGeneric || addsToStaticEvent) || type.ContainsGenericParameters) return;
            // The assembly of a library's generic may have been loaded only just now.
            bool isOwn = Owns(type) || (!assemblies.ContainsKey(type.Assembly) && isGame(type.Assembly));
            if (!(isOwn || addsToStaticEvent) || !noted.Add(member) || (type + " " + member).Length > LongestTypeName) return;
            NoteType(type);
            if (isOwn && method != null && !method.ContainsGenericParameters) instantiations.Enqueue(method);
        }

        void NoteType(Type type)
        {
            if (type.ContainsGenericParameters || !noted.Add(type)) return;
            Types.Add(type);
            if (Owns(type.BaseType)) NoteType(type.BaseType);
            if (!type.IsGenericType) return;
            foreach (MethodInfo method in type.GetMethods(Members).Where(method => method.IsVirtual)) NoteMember(method);
        }
    }

    static class Tables
    {
        /// <summary>The value for the key, which is made if there is none.</summary>
        public static TValue At<TKey, TValue>(this Dictionary<TKey, TValue> table, TKey key) where TValue : new()
        {
            if (!table.TryGetValue(key, out TValue value)) table[key] = value = new TValue();
            return value;
        }
    }
}
