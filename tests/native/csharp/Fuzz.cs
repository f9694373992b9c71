// Fuzz SEED ROUNDS [LIBRARY...]: reads every method of this program and of the libraries, then damaged IL and symbols.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using Waydown.Internal;

static class Fuzz
{
    const BindingFlags All = Shapes.Declared | BindingFlags.Static | BindingFlags.Instance;

    static Random random;

    static void Main(string[] words)
    {
        random = new Random(int.Parse(words[0]));
        int rounds = int.Parse(words[1]);
        Assembly own = typeof(Fuzz).Assembly;
        MethodBase[] methods = words.Skip(2).Select(Assembly.Load).Concat(new[] { own }).SelectMany(MethodsOf).ToArray();
        var flow = new DelegateFlow();
        foreach (MethodBase method in methods)
        {
            List<Instruction> body = Instruction.Of(method, null);
            var starts = new HashSet<int>(body.Select(step => step.Offset));
            Require(body.SelectMany(step => step.Operand as int[] ?? new int[0]).All(starts.Contains), "a jump into an instruction", method);
            Require(body.Count > 0 && body.Last().Code.FlowControl != FlowControl.Next, "an end that is missing", method);
            flow.Read(method, body);
        }

        for (int round = 0; round < rounds; round++)
        {
            MethodBase method = methods[random.Next(methods.Length)];
            byte[] il = Damaged(method.GetMethodBody().GetILAsByteArray());
            List<Instruction> body = Instruction.Read(il, method, null);
            Require(body.Count <= il.Length && body.All(step => step.Offset < il.Length), "too many instructions", method);
            new DelegateFlow().Read(method, body);
        }
        Console.WriteLine("{0} methods, {1} damaged bodies, {2} places from {1} damaged symbol files", methods.Length, rounds, DamageSymbols(own, rounds));
    }

    static IEnumerable<MethodBase> MethodsOf(Assembly assembly) =>
        assembly.GetTypes().SelectMany(type => type.GetMethods(All).Concat<MethodBase>(type.GetConstructors(All)))
            .Where(method => method.GetMethodBody() != null);

    static int DamageSymbols(Assembly own, int rounds)
    {
        bool isMdb = File.Exists(own.Location + ".mdb");
        byte[] sound = File.ReadAllBytes(isMdb ? own.Location + ".mdb" : Path.ChangeExtension(own.Location, ".pdb"));
        int name = System.Text.Encoding.ASCII.GetString(sound).IndexOf("#Pdb", StringComparison.Ordinal);
        byte[] build = sound.Skip(isMdb ? 16 : BitConverter.ToInt32(sound, name - 8)).Take(16).ToArray();
        int[] tokens = MethodsOf(own).Select(method => method.MetadataToken).ToArray();
        int places = 0;
        for (int round = 0; round < rounds; round++)
        {
            byte[] bytes = sound;
            for (int edits = 1 << random.Next(6); edits > 0; edits--) bytes = Damaged(bytes, keepLength: true);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Symbols symbols = Opened(() => isMdb ? (Symbols)new MonoSymbols(bytes, build) : new PortablePdb(bytes, build));
            for (int i = 0; symbols != null && i < 20; i++)
            {
                string place = symbols.Place(tokens[random.Next(tokens.Length)], random.Next(200));
                if (place == null) continue;
                Require(int.Parse(place.Substring(place.LastIndexOf(':') + 1), CultureInfo.InvariantCulture) > 0, "a line that cannot be", place);
                places++;
            }
            Require(GC.GetAllocatedBytesForCurrentThread() - before < 64 << 20, "too much memory", round);
        }
        return places;
    }

    static Symbols Opened(Func<Symbols> open)
    {
        try
        {
            return open();
        }
        catch (Exception failure) when (!(failure is OutOfMemoryException))
        {
            return null; // As Symbols.Of does.
        }
    }

    static byte[] Damaged(byte[] sound, bool keepLength = false)
    {
        var bytes = (byte[])sound.Clone();
        byte[] awkward = { 0, 0x7F, 0x80, 0xDF, 0xFF, 0xFE, (byte)OpCodes.Switch.Value, (byte)random.Next(256), (byte)random.Next(256) };
        for (int edits = 1 + random.Next(3); edits > 0; edits--) bytes[random.Next(bytes.Length)] = awkward[random.Next(awkward.Length)];
        return keepLength || random.Next(8) > 0 ? bytes : bytes.Take(random.Next(bytes.Length)).ToArray();
    }

    static void Require(bool holds, string fault, object where)
    {
        if (!holds) throw new InvalidDataException(fault + ": " + where);
    }
}
