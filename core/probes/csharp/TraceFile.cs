namespace Waydown.Internal
{
    using System;
    using System.Diagnostics;
    using System.Globalization;
    using System.IO;
    using System.Linq;
    using System.Reflection;
    using System.Text;

    /// <summary>Writes JSON lines. If the file cannot be written it says so once, and the game goes on.</summary>
    sealed class TraceFile : IDisposable
    {
        readonly StringBuilder waiting = new StringBuilder();
        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly string path;
        readonly Action<string> warn;
        Stream file;
        bool over;

        public TraceFile(string path, Action<string> warn)
        {
            this.path = path;
            this.warn = warn;
        }

        /// <summary>The fields are names and values in turn. Null values are left out.</summary>
        public void Write(string type, params object[] fields)
        {
            if (over) return;
            waiting.Append("{\"t\":\"").Append(type).Append('"');
            for (int i = 0; i < fields.Length; i += 2)
            {
                if (fields[i + 1] == null) continue;
                waiting.Append(",\"").Append(fields[i]).Append("\":");
                Append(fields[i + 1]);
            }
            waiting.Append(",\"ms\":").Append(clock.ElapsedMilliseconds).Append("}\n");
        }

        public void Flush()
        {
            if (over) return;
            try
            {
                file = file ?? new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.ReadWrite, 1);
                byte[] bytes = Encoding.UTF8.GetBytes(waiting.ToString());
                waiting.Clear();
                file.Write(bytes, 0, bytes.Length);
                file.Flush();
            }
            catch (Exception failure)
            {
                over = true;
                warn("waydown: " + path + ": cannot write the trace: " + failure.Message);
            }
        }

        public void Dispose()
        {
            Flush();
            over = true;
            file?.Dispose();
        }

        void Append(object value)
        {
            if (value is string text)
            {
                waiting.Append('"');
                foreach (char letter in text)
                {
                    if (letter < ' ' || letter == '"' || letter == '\\')
                        waiting.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                    else
                        waiting.Append(letter);
                }
                waiting.Append('"');
            }
            else if (value is string[] list)
            {
                waiting.Append('[');
                for (int i = 0; i < list.Length; i++)
                {
                    if (i > 0) waiting.Append(',');
                    Append(list[i]);
                }
                waiting.Append(']');
            }
            else
            {
                waiting.Append(Convert.ToString(value, CultureInfo.InvariantCulture).ToLowerInvariant());
            }
        }
    }

    /// <summary>Names as the game's source has them.</summary>
    static class Names
    {
        public static string Of(Type type)
        {
            type = WrittenByHand(type);
            string name = type.Name.Split('`')[0];
            return type.IsGenericType ? name + "<" + string.Join(", ", type.GetGenericArguments().Select(Of)) + ">" : name;
        }

        public static string Of(MethodBase method)
        {
            if (GameCode.IsDynamic(method)) return method.Name;
            // A lambda is <Method>b__0, and an iterator or async method is MoveNext in <Method>d__0.
            string name = Inside(method.Name) ?? Inside(method.DeclaringType.Name) ?? method.Name;
            return Of(method.DeclaringType) + "." + name.TrimStart('.');
        }

        /// <summary>Of the event or property, if the field is behind one. Godot's signals have the prefix.</summary>
        public static string Of(FieldInfo field)
        {
            const string signal = "backing_";
            return Inside(field.Name) ?? (field.Name.StartsWith(signal, StringComparison.Ordinal) ? field.Name.Substring(signal.Length) : field.Name);
        }

        public static bool IsGenerated(Type type) => type.Name[0] == '<';

        public static Type WrittenByHand(Type type)
        {
            while (IsGenerated(type) && type.DeclaringType != null) type = type.DeclaringType;
            return type;
        }

        static string Inside(string generated)
        {
            string name = generated.TrimStart('<');
            int end = name.IndexOf('>');
            return name.Length < generated.Length && end > 0 ? name.Substring(0, end) : null;
        }
    }
}
