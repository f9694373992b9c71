namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using System.Reflection.Emit;

    /// <summary>An instruction that hands a delegate to a method or stores it in a field.</summary>
    sealed class Handover
    {
        public MethodBase Inside;
        public int Offset;

        /// <summary>A method or a field. Null for an array's element.</summary>
        public MemberInfo To;

        /// <summary>It went through Delegate.Combine, as in `field += handler`.</summary>
        public bool Combined;

        /// <summary>The fields that the other operands came from, and the texts among them.</summary>
        public object[] Beside;
    }

    /// <summary>Follows each delegate from the instruction that makes it to those that hand it on.</summary>
    sealed class DelegateFlow
    {
        static readonly Value Unknown = new Value();

        readonly Dictionary<string, List<KeyValuePair<Made, Handover>>> ofMethods = new Dictionary<string, List<KeyValuePair<Made, Handover>>>();
        readonly Dictionary<MemberId, List<Handover>> ofMembers = new Dictionary<MemberId, List<Handover>>();
        readonly HashSet<MemberId> combinedInto = new HashSet<MemberId>();

        public bool IsCombinedInto(FieldInfo field) => combinedInto.Contains(new MemberId(field));

        /// <summary>Where a delegate of this method goes, also after it was kept in a field or returned.</summary>
        public List<Handover> Of(MethodInfo handler)
        {
            var found = new List<Handover>();
            if (GameCode.IsDynamic(handler) || !ofMethods.TryGetValue(GameCode.ShortName(handler), out var namesakes)) return found;
            var id = new MemberId(handler);
            found.AddRange(
                from pair in namesakes
                where id.Equals(new MemberId(pair.Key.Method)) || (pair.Key.IsVirtual && GameCode.MayOverride(handler, pair.Key.Method))
                select pair.Value);
            var followed = new HashSet<MemberId>();
            for (int i = 0; i < found.Count; i++)
            {
                if (found[i].To == null || found[i].Combined || !followed.Add(new MemberId(found[i].To))) continue;
                bool keeps = found[i].To is FieldInfo || found[i].To == found[i].Inside;
                if (keeps && ofMembers.TryGetValue(new MemberId(found[i].To), out var onward)) found.AddRange(onward);
            }
            return found;
        }

        /// <summary>Runs the method once from top to bottom, with what each value came from in place of the value.</summary>
        public void Read(MethodBase method, List<Instruction> body)
        {
            if (!body.Any(step => step.Code == OpCodes.Ldftn || step.Code == OpCodes.Ldvirtftn || GivesDelegate(step.Operand))) return;
            var stack = new List<Value>();
            var locals = new Dictionary<int, Value>();
            var arriving = new Dictionary<int, List<Value>>();
            foreach (Instruction step in body)
            {
                if (arriving.TryGetValue(step.Offset, out var other)) stack = Merge(stack, other);
                stack = stack ?? new List<Value>();
                Run(method, step, stack, locals);
                foreach (int target in step.Operand as int[] ?? Array.Empty<int>())
                    arriving[target] = Merge(arriving.TryGetValue(target, out other) ? other : null, stack);
                FlowControl flow = step.Code.FlowControl;
                if (flow == FlowControl.Branch || flow == FlowControl.Return || flow == FlowControl.Throw) stack = null;
            }
        }

        static bool GivesDelegate(object member) =>
            typeof(Delegate).IsAssignableFrom((member as FieldInfo)?.FieldType ?? (member as MethodInfo)?.ReturnType);

        static List<Value> Merge(List<Value> one, List<Value> other) =>
            one == null || one.Count != other.Count ? other.ToList() : one.Zip(other, Value.Either).ToList();

        static Value[] Pop(List<Value> stack, int count)
        {
            // A catch block starts with a value that nothing pushed.
            while (stack.Count < count) stack.Insert(0, Unknown);
            Value[] taken = stack.GetRange(stack.Count - count, count).ToArray();
            stack.RemoveRange(stack.Count - count, count);
            return taken;
        }

        // The names are such as Pop0, Popi_popi, Push1_push1 and Varpop.
        static int CountOf(StackBehaviour behaviour)
        {
            string name = behaviour.ToString();
            return name.EndsWith("0", StringComparison.Ordinal) || name.StartsWith("Var", StringComparison.Ordinal) ? 0 : name.Split('_').Length;
        }

        void Run(MethodBase method, Instruction step, List<Value> stack, Dictionary<int, Value> locals)
        {
            OpCode code = step.Code;
            if (code.FlowControl == FlowControl.Call)
            {
                if (step.Operand is MethodBase called) Call(method, step, called, stack);
                else stack.Clear();
                return;
            }
            if (code == OpCodes.Ret && stack.Count > 0) Hand(method, step, method, Pop(stack, 1));
            Value[] taken = Pop(stack, CountOf(code.StackBehaviourPop));
            Value result = Unknown;
            string name = code.Name;
            if (name.StartsWith("ldloc", StringComparison.Ordinal) || name.StartsWith("stloc", StringComparison.Ordinal))
            {
                int local = step.Operand as int? ?? name[name.Length - 1] - '0';
                if (!locals.TryGetValue(local, out result)) result = Unknown;
                if (taken.Length > 0) locals[local] = Value.Either(result, taken[0]);
            }
            else if (code == OpCodes.Ldftn || code == OpCodes.Ldvirtftn)
            {
                if (step.Operand is MethodBase made) result = Value.From(new Made { Method = made, IsVirtual = code == OpCodes.Ldvirtftn });
            }
            else if (code == OpCodes.Stfld || code == OpCodes.Stsfld || code == OpCodes.Stelem_Ref)
            {
                Hand(method, step, step.Operand as FieldInfo, taken);
            }
            else if (step.Operand is FieldInfo || step.Operand is string)
            {
                result = Value.From(step.Operand);
            }
            else if (code == OpCodes.Dup || code == OpCodes.Castclass || code == OpCodes.Isinst || code == OpCodes.Ldelem_Ref)
            {
                result = taken[0];
            }
            stack.AddRange(Enumerable.Repeat(result, CountOf(code.StackBehaviourPush)));
        }

        void Call(MethodBase method, Instruction step, MethodBase called, List<Value> stack)
        {
            bool makes = step.Code == OpCodes.Newobj;
            Value[] taken = Pop(stack, called.GetParameters().Length + (called.IsStatic || makes ? 0 : 1));
            Value result = Unknown;
            if (typeof(Delegate).IsAssignableFrom(called.DeclaringType))
            {
                // `new Action(other)` is a delegate of other.Invoke.
                if (makes && taken.Length == 2) result = taken[1].Origins.Any(origin => (origin as Made)?.Method.Name == "Invoke") ? taken[0] : taken[1];
                else if (called.Name == "Combine" && taken.Length > 0) result = new Value { Origins = taken[taken.Length - 1].Origins, Combined = true };
            }
            else
            {
                Hand(method, step, called, taken);
                if (GivesDelegate(called) && !called.DeclaringType.IsGenericType) result = Value.From(called);
                else if (makes) result = taken.Aggregate(Unknown, Value.Either); // A wrapper round a delegate stands for it.
                else if (!called.IsStatic) result = taken[0].Fields(); // What a collection gives stands for the collection.
            }
            if (makes || (called is MethodInfo returning && returning.ReturnType != typeof(void))) stack.Add(result);
        }

        void Hand(MethodBase method, Instruction step, MemberInfo to, Value[] operands)
        {
            foreach (Value value in operands)
            {
                if (value.Combined && to is FieldInfo) combinedInto.Add(new MemberId(to));
                Handover handover = null;
                foreach (object origin in value.Origins.Where(origin => origin is Made || GivesDelegate(origin)))
                {
                    handover = handover ?? new Handover
                    {
                        Inside = method,
                        Offset = step.Offset,
                        To = to,
                        Combined = value.Combined,
                        Beside = operands.Where(other => other != value).SelectMany(other => other.Origins).ToArray(),
                    };
                    if (origin is Made made) ofMethods.At(GameCode.ShortName(made.Method)).Add(new KeyValuePair<Made, Handover>(made, handover));
                    else ofMembers.At(new MemberId((MemberInfo)origin)).Add(handover);
                }
            }
        }

        sealed class Made
        {
            public MethodBase Method;
            public bool IsVirtual;
        }

        sealed class Value
        {
            /// <summary>Each is a Made, a field that was read, a method that returned a delegate, or a text.</summary>
            public object[] Origins = Array.Empty<object>();

            public bool Combined;

            public static Value From(object origin) => new Value { Origins = new[] { origin } };

            public static Value Either(Value one, Value other)
            {
                if (one == other || other == Unknown) return one;
                return one == Unknown ? other : new Value { Origins = one.Origins.Union(other.Origins).ToArray(), Combined = one.Combined || other.Combined };
            }

            public Value Fields() => new Value { Origins = Origins.Where(origin => origin is FieldInfo && !GivesDelegate(origin)).ToArray() };
        }
    }
}
