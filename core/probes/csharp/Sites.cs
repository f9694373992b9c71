namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using System.Text.RegularExpressions;

    /// <summary>Finds the lines that may have put a handler where it is. It rules lines out, and never picks one.</summary>
    sealed class Sites
    {
        const int DeepestCall = 4;

        static readonly Regex Removal = new Regex("^(remove|unsub|unregister|deregister|unlisten|stoplisten|disconnect|detach|unbind|off$|contains|indexof)", RegexOptions.IgnoreCase);
        static readonly Regex Addition = new Regex("^(add|tryadd|getoradd|insert|combine)", RegexOptions.IgnoreCase);

        readonly GameCode code;
        readonly Dictionary<Module, Symbols> symbols = new Dictionary<Module, Symbols>();
        readonly Dictionary<MemberId, Effects> effects = new Dictionary<MemberId, Effects>();

        public Sites(GameCode code)
        {
            this.code = code;
        }

        public bool HasSource(Module module) => SymbolsOf(module) != null;

        /// <summary>Empty if no line of the game can have done it.</summary>
        public string[] Of(MethodInfo handler, Channel channel)
        {
            var way = new HashSet<MemberId>(channel.Fields.Select(field => new MemberId(field)));
            List<Handover> all = code.Flow.Of(handler).Where(handover => !Removes(handover)).ToList();
            List<Handover> possible = all.Where(handover => Leads(handover, channel, way) == true).ToList();
            if (possible.Count == 0) possible = all.Where(handover => Leads(handover, channel, way) == null).ToList();
            if (channel.Key is string key && possible.Any(handover => handover.Beside.Contains(key)))
                possible.RemoveAll(handover => handover.Beside.OfType<string>().Any() && !handover.Beside.Contains(key));
            return possible.Select(Place).Distinct().ToArray();
        }

        string Place(Handover handover) =>
            SymbolsOf(handover.Inside.Module)?.Place(handover.Inside.MetadataToken, handover.Offset) ?? Names.Of(handover.Inside);

        Symbols SymbolsOf(Module module)
        {
            if (!symbols.TryGetValue(module, out Symbols found)) symbols[module] = found = Symbols.Of(module);
            return found;
        }

        bool Removes(Handover handover)
        {
            if (!(handover.To is MethodBase method) || handover.Combined) return false;
            Effects done = EffectsOf(method);
            return Removal.IsMatch(GameCode.ShortName(method)) || (done.Removes && !done.Adds);
        }

        /// <summary>Whether the handover puts its delegate in the channel. Null when the code does not show.</summary>
        bool? Leads(Handover handover, Channel channel, HashSet<MemberId> way)
        {
            if (handover.To is FieldInfo field) return way.Contains(new MemberId(field));
            var method = handover.To as MethodBase;
            if (method == handover.Inside) return false;
            if (method != null && channel.IsEvent && GameCode.ShortName(method) == "add_" + Names.Of(channel.Field))
            {
                Type type = method.DeclaringType, home = channel.Field.DeclaringType;
                // Bus<A> and Bus<B> share their code and not their static events.
                if (new MemberId(type).Equals(new MemberId(home))) return type == home || type.ContainsGenericParameters;
                if (method.IsVirtual) return true;
            }
            bool isKnown = method != null && code.Owns(method.DeclaringType);
            if (isKnown && EffectsOf(method).Fields.Overlaps(way)) return true;
            if (isKnown) return EffectsOf(method).IsWhole ? false : (bool?)null;
            // A collection's or a library's method. What it is called on tells, if that came from a field.
            FieldInfo[] beside = handover.Beside.OfType<FieldInfo>().ToArray();
            if (beside.Any(other => way.Contains(new MemberId(other)))) return true;
            if (method != null && GameCode.ShortName(method).StartsWith("add_", StringComparison.Ordinal)) return channel.IsEvent ? false : (bool?)null;
            bool isPlainEvent = channel.IsEvent && code.Owns(channel.Field.DeclaringType);
            return beside.Length == 0 && !isPlainEvent && method != null && !method.IsStatic ? true : (bool?)null;
        }

        Effects EffectsOf(MethodBase method)
        {
            if (effects.TryGetValue(new MemberId(method), out Effects found)) return found;
            found = effects[new MemberId(method)] = new Effects { IsWhole = true };
            var seen = new HashSet<MemberId>();
            var calls = new List<MethodBase> { method };
            for (int depth = 0; depth <= DeepestCall; depth++)
            {
                List<Instruction> steps = calls.SelectMany(code.MayRunFor)
                    .Where(called => code.Owns(called.DeclaringType) && seen.Add(new MemberId(called))).SelectMany(code.BodyOf).ToList();
                found.Fields.UnionWith(steps.Select(step => step.Operand).OfType<FieldInfo>().Select(field => new MemberId(field)));
                calls = steps.Select(step => step.Operand).OfType<MethodBase>().Where(called => called.DeclaringType != null).ToList();
                found.Adds |= calls.Any(called => Addition.IsMatch(called.Name));
                found.Removes |= calls.Any(called => called.Name.StartsWith("Remove", StringComparison.OrdinalIgnoreCase));
            }
            found.IsWhole = calls.Count == 0;
            return found;
        }

        /// <summary>What a method and those that it calls do.</summary>
        sealed class Effects
        {
            public readonly HashSet<MemberId> Fields = new HashSet<MemberId>();
            public bool Adds;
            public bool Removes;
            public bool IsWhole;
        }
    }
}
