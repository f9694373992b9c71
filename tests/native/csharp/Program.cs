using System.Linq;

static class Program
{
    static void Main(string[] words)
    {
        var options = new Waydown.ProbeOptions { Deliveries = words.Contains("deliveries") };
        if (words.Contains("nowhere")) options.Path = "no such folder/trace.jsonl";
        Waydown.Probe probe = words.Contains("bare") ? null : Waydown.Probe.Start(options);
        if (words.Contains("correct")) Correct.Play(probe, words.Contains("never"));
        else Leaks.Play(probe, words.Contains("fixed"));
    }
}
