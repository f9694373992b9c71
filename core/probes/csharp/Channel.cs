namespace Waydown.Internal
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using System.Reflection;

    /// <summary>The place where the walk found a delegate: an event, a field, or a collection under a key.</summary>
    sealed class Channel
    {
        const int LongestName = 5;

        /// <summary>The object that has the event or the collection. Null for a static one.</summary>
        public object Holder;

        /// <summary>Of the holder's class.</summary>
        public string Bus;

        public string Topic;

        /// <summary>The dictionary key that it is under, if any.</summary>
        public object Key;

        /// <summary>The field of the holder.</summary>
        public FieldInfo Field;

        /// <summary>The fields that code must touch to put a delegate here.</summary>
        public List<FieldInfo> Fields = new List<FieldInfo>();

        /// <summary>The classes on the way here from the root.</summary>
        public HashSet<Type> Classes = new HashSet<Type>();

        public bool IsEvent;

        /// <summary>`Field` holds the delegate itself.</summary>
        public bool IsDirect;

        /// <summary>A collection of the game's own making, which may keep handlers that it will never call.</summary>
        public bool IsHomeMade;

        /// <summary>Null for a delegate that the runtime keeps for itself, or that waits in a queue.</summary>
        public static Channel At(HeapWalk walk, Step step, GameCode code)
        {
            var channel = new Channel();
            bool direct = true;
            for (int depth = 0; depth < 2 * LongestName && channel.Topic == null; depth++)
            {
                object from = step.From < 0 ? null : walk.ObjectAt(step.From);
                FieldInfo[] fields = from == null ? walk.Roots[~step.From].Fields : walk.ShapeAt(step.From).Slots[step.Slot];
                FieldInfo last = fields.LastOrDefault();
                if (from != null && IsQueue(from.GetType())) return null;
                channel.Key = channel.Key ?? KeyOf(from, step.Index);
                channel.Fields.AddRange(fields.Where(field => code.Owns(field.DeclaringType)));
                bool isEvent = depth == 0 && last != null && !(from is Array) && IsEventField(last, code);
                bool inCollection = from is Array || (from != null && !code.Owns(from.GetType()));
                if (depth == 0 && inCollection && !isEvent && !IsCollectionPart(from.GetType()) && !IsUnityCall(last)) return null;
                if (from is Array && code.Owns(last?.DeclaringType)) channel.IsHomeMade = true;
                if (isEvent || (!inCollection && last != null))
                {
                    channel.IsEvent = isEvent;
                    channel.IsDirect = direct && fields.Length == 1;
                    channel.IsHomeMade |= fields[0].FieldType.IsArray;
                    channel.Name(from, fields[0], from == null ? walk.Roots[~step.From].Name : Names.Of(from.GetType()));
                }
                else if (from == null)
                {
                    channel.Name(null, null, walk.Roots[~step.From].Name);
                }
                else
                {
                    step = walk.StepTo(step.From);
                }
                direct = false;
            }
            if (channel.Topic == null) return null;
            channel.NoteWayFromRoot(walk, step, code);
            return channel;
        }

        static bool IsEventField(FieldInfo field, GameCode code)
        {
            if (IsUnityCall(field)) return false;
            const BindingFlags anywhere = Shapes.Declared | BindingFlags.Static | BindingFlags.Instance;
            return field.DeclaringType.GetEvent(Names.Of(field), anywhere) != null || code.Flow.IsCombinedInto(field);
        }

        // A UnityEvent keeps each listener in an object of its own.
        static bool IsUnityCall(FieldInfo field) => field?.DeclaringType.Namespace == "UnityEngine.Events";

        static bool IsCollectionPart(Type type) =>
            type.IsArray || (type.Namespace ?? "").StartsWith("System.Collections", StringComparison.Ordinal) || type.Name.Contains("Tuple`");

        static bool IsQueue(Type type) =>
            (type.Namespace ?? "").StartsWith("System.Collections", StringComparison.Ordinal) && (type.Name.Contains("Queue") || type.Name.Contains("Stack"));

        /// <summary>Reads a dictionary's entry or node. Its own methods would call the game's GetHashCode.</summary>
        static object KeyOf(object from, int index)
        {
            Type type = from is Array ? from.GetType().GetElementType() : from?.GetType();
            if (type?.DeclaringType == null || !IsCollectionPart(type)) return null;
            FieldInfo key = type.GetFields(Shapes.Declared | BindingFlags.Instance)
                .FirstOrDefault(field => field.Name.TrimStart('_').Equals("key", StringComparison.OrdinalIgnoreCase));
            return key?.GetValue(from is IList entries ? entries[index] : from);
        }

        void Name(object holder, FieldInfo field, string bus)
        {
            Holder = holder;
            Field = field;
            Bus = bus;
            Topic = field == null ? bus : Names.Of(field);
            if (Key == null) return;
            bool isPlain = Key is string || Key is Enum || Key.GetType().IsPrimitive;
            Topic += "[" + (isPlain ? Convert.ToString(Key, CultureInfo.InvariantCulture) : Names.Of(Key as Type ?? Key.GetType())) + "]";
        }

        void NoteWayFromRoot(HeapWalk walk, Step step, GameCode code)
        {
            // A record round one handler, in a collection: the game's bus may well flag it and not remove it.
            bool isRecord = !IsEvent && IsDirect && step.From >= 0;
            IsHomeMade |= isRecord;
            for (int depth = 0; depth < 2 * LongestName; depth++)
            {
                FieldInfo[] fields = step.From < 0 ? walk.Roots[~step.From].Fields : walk.ShapeAt(step.From).Slots[step.Slot];
                Classes.UnionWith(fields.Select(field => field.DeclaringType).Where(code.Owns));
                if (isRecord) Fields.AddRange(fields.Where(field => code.Owns(field.DeclaringType) && typeof(IEnumerable).IsAssignableFrom(field.FieldType)));
                if (step.From < 0) return;
                step = walk.StepTo(step.From);
            }
        }
    }
}
