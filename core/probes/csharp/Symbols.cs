namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.IO.Compression;
    using System.Linq;
    using System.Reflection;
    using System.Text;

    /// <summary>The lines of one assembly, from a portable PDB or from the .mdb of Mono's compiler.</summary>
    abstract class Symbols
    {
        /// <summary>Null if there are none, or they are damaged or from another build.</summary>
        public static Symbols Of(Module module)
        {
            try
            {
                string path = module.Assembly.Location;
                // Godot loads the game from memory, and makes its folder the base directory.
                if (string.IsNullOrEmpty(path)) path = Path.Combine(AppContext.BaseDirectory, module.ScopeName);
                byte[] build = module.ModuleVersionId.ToByteArray();
                if (File.Exists(path + ".mdb")) return new MonoSymbols(File.ReadAllBytes(path + ".mdb"), build);
                byte[] image = File.ReadAllBytes(path);
                return Holds(image, build) ? PortablePdbOf(image, path) : null;
            }
            catch (Exception failure) when (IsDamage(failure))
            {
                return null;
            }
        }

        /// <summary>"file:line", or null.</summary>
        public string Place(int methodToken, int offset)
        {
            try
            {
                Statement found = Lines(methodToken).LastOrDefault(statement => statement.Offset <= offset);
                return found.Line > 0 ? FileOf(found.File) + ":" + found.Line : null;
            }
            catch (Exception failure) when (IsDamage(failure))
            {
                return null;
            }
        }

        protected static BinaryReader At(byte[] bytes, long offset) => new BinaryReader(new MemoryStream(bytes, false) { Position = offset });

        /// <summary>BinaryReader makes room for a length before it finds that the bytes are not there.</summary>
        protected static byte[] Take(BinaryReader reader, int length) =>
            length <= reader.BaseStream.Length - reader.BaseStream.Position ? reader.ReadBytes(length) : throw new EndOfStreamException();

        /// <summary>The method's statements, in order.</summary>
        protected abstract IEnumerable<Statement> Lines(int methodToken);

        protected abstract string FileOf(int file);

        static bool IsDamage(Exception failure) => !(failure is OutOfMemoryException);

        static bool Holds(byte[] bytes, byte[] part)
        {
            for (int at = Array.IndexOf(bytes, part[0]); at >= 0 && at + part.Length <= bytes.Length; at = Array.IndexOf(bytes, part[0], at + 1))
            {
                if (new ArraySegment<byte>(bytes, at, part.Length).SequenceEqual(part)) return true;
            }
            return false;
        }

        /// <summary>Reads the debug directory of a PE file.</summary>
        static PortablePdb PortablePdbOf(byte[] image, string path)
        {
            const int codeView = 2, embeddedPdb = 17, entrySize = 28, sectionSize = 40;
            Func<int, int> number = at => BitConverter.ToInt32(image, at);
            int header = number(0x3C), optional = header + 24;
            int directory = optional + (BitConverter.ToUInt16(image, optional) == 0x20B ? 112 : 96) + 6 * 8;
            int address = number(directory), sections = optional + BitConverter.ToUInt16(image, header + 20);
            if (address == 0) return null;
            int section = Enumerable.Range(0, BitConverter.ToUInt16(image, header + 6)).Select(i => sections + i * sectionSize)
                .Last(at => number(at + 12) <= address);
            int first = address - number(section + 12) + number(section + 20);
            byte[] id = null, pdb = null;
            for (int entry = first; entry < first + number(directory + 4); entry += entrySize)
            {
                int data = number(entry + 24);
                if (number(entry + 12) == codeView) id = id ?? At(image, data + 4).ReadBytes(16);
                if (number(entry + 12) != embeddedPdb) continue;
                using (var packed = new DeflateStream(At(image, data + 8).BaseStream, CompressionMode.Decompress))
                    pdb = new BinaryReader(packed).ReadBytes(number(data + 4));
            }
            return new PortablePdb(pdb ?? File.ReadAllBytes(Path.ChangeExtension(path, ".pdb")), id);
        }

        protected struct Statement
        {
            public int Offset;
            public int File;
            public int Line;
        }
    }

    /// <summary>The format is in "Portable PDB v1.0: Format Specification" and ECMA-335, II.24.</summary>
    sealed class PortablePdb : Symbols
    {
        const int Documents = 0x30, Methods = 0x31, LongestPath = 4096;

        readonly byte[] bytes;
        readonly int blobs, blobIndexSize, documentIndexSize, documentRowSize;
        readonly long documentTable, methodTable;

        public PortablePdb(byte[] bytes, byte[] id)
        {
            this.bytes = bytes;
            if (Encoding.ASCII.GetString(bytes, 0, 4) != "BSJB") throw new InvalidDataException("not a portable PDB");
            BinaryReader root = At(bytes, 16 + BitConverter.ToInt32(bytes, 12) + 2);
            var streams = new Dictionary<string, int>();
            for (int left = root.ReadUInt16(); left > 0; left--)
            {
                int offset = root.ReadInt32();
                root.ReadInt32();
                string name = "";
                while (!name.EndsWith("\0", StringComparison.Ordinal)) name += Encoding.ASCII.GetString(BitConverter.GetBytes(root.ReadInt32()));
                streams[name.TrimEnd('\0')] = offset;
            }
            if (!At(bytes, streams["#Pdb"]).ReadBytes(16).SequenceEqual(id)) throw new InvalidDataException("the PDB of another build");
            blobs = streams["#Blob"];
            int wide = bytes[streams["#~"] + 6];
            BinaryReader tables = At(bytes, streams["#~"] + 8);
            long present = tables.ReadInt64();
            tables.ReadInt64();
            int[] rows = Enumerable.Range(0, 64).Select(table => (present >> table & 1) != 0 ? tables.ReadInt32() : 0).ToArray();
            if (rows.Take(Documents).Any(count => count > 0) || rows[Methods] == 0) throw new InvalidDataException("no lines");
            blobIndexSize = (wide & 4) != 0 ? 4 : 2;
            documentIndexSize = rows[Documents] > ushort.MaxValue ? 4 : 2;
            documentRowSize = 2 * blobIndexSize + 2 * ((wide & 2) != 0 ? 4 : 2);
            documentTable = tables.BaseStream.Position;
            methodTable = documentTable + rows[Documents] * documentRowSize;
        }

        protected override IEnumerable<Statement> Lines(int methodToken)
        {
            BinaryReader row = At(bytes, methodTable + ((methodToken & 0xFFFFFF) - 1) * (documentIndexSize + blobIndexSize));
            int document = Index(row, documentIndexSize);
            byte[] blob = Blob(Index(row, blobIndexSize));
            if (blob.Length == 0) yield break;
            BinaryReader points = At(blob, 0);
            Unsigned(points); // The signature of the locals.
            int file = document != 0 ? document : Unsigned(points);
            for (int offset = -1, line = -1; points.BaseStream.Position < blob.Length;)
            {
                int advance = Unsigned(points);
                if (advance == 0 && offset >= 0)
                {
                    file = Unsigned(points);
                    continue;
                }
                offset = Math.Max(offset, 0) + advance;
                int height = Unsigned(points), width = Unsigned(points);
                if (height == 0 && width == 0) continue; // A hidden point.
                line = line < 0 ? Unsigned(points) : line + Signed(points);
                Unsigned(points); // The column.
                yield return new Statement { Offset = offset, File = file, Line = line };
            }
        }

        static int Index(BinaryReader reader, int size) => size == 4 ? reader.ReadInt32() : reader.ReadUInt16();

        static int Unsigned(BinaryReader reader)
        {
            int first = reader.ReadByte();
            if (first < 0x80) return first;
            if (first < 0xC0) return (first & 0x3F) << 8 | reader.ReadByte();
            return (first & 0x1F) << 24 | reader.ReadByte() << 16 | reader.ReadByte() << 8 | reader.ReadByte();
        }

        static int Signed(BinaryReader reader)
        {
            long start = reader.BaseStream.Position;
            int bits = Unsigned(reader);
            long size = reader.BaseStream.Position - start;
            return (bits >> 1) - (bits & 1) * (size == 1 ? 1 << 6 : size == 2 ? 1 << 13 : 1 << 28);
        }

        byte[] Blob(int index)
        {
            BinaryReader reader = At(bytes, blobs + index);
            return Take(reader, Unsigned(reader));
        }

        protected override string FileOf(int file)
        {
            byte[] name = Blob(Index(At(bytes, documentTable + (file - 1) * documentRowSize), blobIndexSize));
            BinaryReader reader = At(name, 1);
            var parts = new List<string>();
            for (int length = 0; reader.BaseStream.Position < name.Length && length <= LongestPath; length += parts.Last().Length + 1)
                parts.Add(Encoding.UTF8.GetString(Blob(Unsigned(reader))));
            if (reader.BaseStream.Position < name.Length) throw new InvalidDataException("no path");
            return string.Join(name[0] == 0 ? "" : ((char)name[0]).ToString(), parts);
        }
    }

    /// <summary>Version 50 of Mono's symbol file, whose lines are a DWARF line program.</summary>
    sealed class MonoSymbols : Symbols
    {
        const int SourceTable = 7, MethodCount = 9, MethodTable = 10, LineBase = 16, LineRange = 17, OpcodeBase = 18;

        readonly byte[] bytes;

        public MonoSymbols(byte[] bytes, byte[] build)
        {
            this.bytes = bytes;
            if (BitConverter.ToInt32(bytes, 8) != 50 || !At(bytes, 16).ReadBytes(16).SequenceEqual(build))
                throw new InvalidDataException("the symbols of another build");
        }

        protected override IEnumerable<Statement> Lines(int methodToken)
        {
            int entry = Enumerable.Range(0, Header(MethodCount)).Select(i => Header(MethodTable) + 12 * i).First(at => Number(at) == methodToken);
            BinaryReader program = At(bytes, Number(entry + 8));
            for (int offset = 0, line = 1, file = 1, hidden = 0; ;)
            {
                int code = program.ReadByte(), special = code - Header(OpcodeBase);
                if (code == 0)
                {
                    byte[] extended = program.ReadBytes(program.ReadByte());
                    if (extended[0] == 1) yield break;
                    if (extended[0] == 0x40) hidden ^= 1;
                }
                else if (special >= 0)
                {
                    offset += special / Header(LineRange);
                    line += Header(LineBase) + special % Header(LineRange);
                }
                else if (code == 2) offset += Varying(program);
                else if (code == 3) line += Varying(program);
                else if (code == 4) file = Varying(program);
                else if (code == 8) offset += (255 - Header(OpcodeBase)) / Header(LineRange);
                if ((code == 1 || special >= 0) && hidden == 0) yield return new Statement { Offset = offset, File = file, Line = line };
            }
        }

        protected override string FileOf(int file)
        {
            BinaryReader reader = At(bytes, Number(Header(SourceTable) + 8 * (file - 1) + 4));
            return Encoding.UTF8.GetString(Take(reader, Varying(reader)));
        }

        static int Varying(BinaryReader reader)
        {
            for (int value = 0, shift = 0; ; shift += 7)
            {
                int next = reader.ReadByte();
                value |= (next & 0x7F) << shift;
                if (next < 0x80) return value;
            }
        }

        int Number(int offset) => BitConverter.ToInt32(bytes, offset);

        int Header(int field) => Number(32 + 4 * field);
    }
}
