namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using System.Reflection.Emit;

    /// <summary>One instruction of a method's IL.</summary>
    struct Instruction
    {
        static readonly Dictionary<int, OpCode> Codes = typeof(OpCodes).GetFields()
            .Select(field => (OpCode)field.GetValue(null)).ToDictionary(code => code.Value & 0xFFFF);

        public int Offset;
        public OpCode Code;

        /// <summary>A field, method or text; a variable's number; or a branch's offsets, as int[]. Null if it cannot be loaded.</summary>
        public object Operand;

        /// <summary>Empty where there is no IL, as under IL2CPP. `resolved` saves looking the same token up again.</summary>
        public static List<Instruction> Of(MethodBase method, Dictionary<int, object> resolved) => Read(BytesOf(method), method, resolved);

        /// <summary>It stops at bytes that are no instruction, which an obfuscator may leave where they never run.</summary>
        public static List<Instruction> Read(byte[] il, MethodBase method, Dictionary<int, object> resolved)
        {
            var body = new List<Instruction>();
            Type[] ofType = method.DeclaringType?.GetGenericArguments() ?? Type.EmptyTypes;
            Type[] ofMethod = method.IsGenericMethod ? method.GetGenericArguments() : Type.EmptyTypes;
            if (ofType.Length + ofMethod.Length > 0) resolved = null;
            for (int at = 0; at < il.Length;)
            {
                var step = new Instruction { Offset = at };
                if (!Codes.TryGetValue(il[at] == 0xFE && at + 1 < il.Length ? 0xFE00 | il[at + 1] : il[at], out step.Code)) break;
                at += step.Code.Size;
                long size = OperandSize(step.Code, il, at);
                if (size > il.Length - at) break;
                int end = at + (int)size;
                switch (step.Code.OperandType)
                {
                    case OperandType.InlineField:
                    case OperandType.InlineMethod:
                    case OperandType.InlineString:
                        int token = BitConverter.ToInt32(il, at);
                        if (resolved != null && resolved.TryGetValue(token, out step.Operand)) break;
                        step.Operand = Resolve(method.Module, step.Code, token, ofType, ofMethod);
                        if (resolved != null) resolved[token] = step.Operand;
                        break;
                    case OperandType.ShortInlineVar:
                        step.Operand = (int)il[at];
                        break;
                    case OperandType.InlineVar:
                        step.Operand = (int)BitConverter.ToUInt16(il, at);
                        break;
                    case OperandType.ShortInlineBrTarget:
                        step.Operand = new[] { end + unchecked((sbyte)il[at]) };
                        break;
                    case OperandType.InlineBrTarget:
                    case OperandType.InlineSwitch:
                        step.Operand = Targets(il, step.Code == OpCodes.Switch ? at + 4 : at, end);
                        break;
                }
                body.Add(step);
                at = end;
            }
            return body;
        }

        static int[] Targets(byte[] il, int first, int end) =>
            Enumerable.Range(0, (end - first) / 4).Select(i => end + BitConverter.ToInt32(il, first + 4 * i)).ToArray();

        static byte[] BytesOf(MethodBase method)
        {
            try
            {
                return method.GetMethodBody()?.GetILAsByteArray() ?? Array.Empty<byte>();
            }
            catch (Exception failure) when (GameCode.IsLoadFailure(failure))
            {
                return Array.Empty<byte>();
            }
        }

        static object Resolve(Module module, OpCode code, int token, Type[] ofType, Type[] ofMethod)
        {
            try
            {
                if (code.OperandType == OperandType.InlineString) return module.ResolveString(token);
                if (code.OperandType == OperandType.InlineField) return module.ResolveField(token, ofType, ofMethod);
                return module.ResolveMethod(token, ofType, ofMethod);
            }
            catch (Exception failure) when (GameCode.IsLoadFailure(failure))
            {
                return null;
            }
        }

        static long OperandSize(OpCode code, byte[] il, int at)
        {
            switch (code.OperandType)
            {
                case OperandType.InlineNone:
                    return 0;
                case OperandType.ShortInlineBrTarget:
                case OperandType.ShortInlineI:
                case OperandType.ShortInlineVar:
                    return 1;
                case OperandType.InlineVar:
                    return 2;
                case OperandType.InlineI8:
                case OperandType.InlineR:
                    return 8;
                case OperandType.InlineSwitch:
                    return at + 4 > il.Length ? 4 : 4 + 4L * BitConverter.ToUInt32(il, at);
                default:
                    return 4;
            }
        }
    }
}
