// It never mentions the probe. One scene change is enough to confirm each line that ends in "leak".
using System;
using Godot;

sealed class Signals : Node
{
    // As Godot's source generator writes a [Signal].
    Action backing_Scored;

    public static event Action Paused = () => { };

    public event Action Scored
    {
        add => backing_Scored += value;
        remove => backing_Scored -= value;
    }
}

sealed class Hud : Node
{
    readonly Signals signals;
    readonly bool isFixed;
    readonly Action lambda;

    public Hud(Signals signals, bool isFixed)
    {
        this.signals = signals;
        this.isFixed = isFixed;
        lambda = () => Show();
        signals.Scored += Show; // leak
        Signals.Paused += lambda; // leak
    }

    public override void _ExitTree()
    {
        if (!isFixed) return;
        signals.Scored -= Show;
        Signals.Paused -= lambda;
    }

    void Show() => Console.WriteLine(Name);
}

static class GodotGame
{
    static void Main(string[] words)
    {
        var autoload = new Signals();
        Func<Node> scene = () => new Hud(autoload, words.Length > 0);
        SceneTree.Run(autoload, scene, scene);
    }
}
