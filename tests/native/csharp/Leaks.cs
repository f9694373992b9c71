// A game with one leak at each line that ends in "leak", and none when it is run with "fixed".
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Collections.Specialized;
using System.Reflection.Emit;

static class Events
{
    public static event Action<int> Scored;
    public static event Action Paused;
    public static event Action Made;
    public static Action Plain;
    public static readonly ObservableCollection<int> Coins = new ObservableCollection<int>();

    public static void Raise()
    {
        Scored?.Invoke(1);
        Paused?.Invoke();
        Made?.Invoke();
    }
}

sealed class Audio
{
    static Audio instance;

    public event EventHandler Muted = delegate { };

    public static Audio Instance => instance ?? (instance = new Audio());

    public void Mute() => Muted(this, EventArgs.Empty);
}

// Its static constructor has run, though no instance shows that.
static class Clock
{
    static Clock()
    {
        Console.WriteLine("the clock starts");
    }

    public static event Action Ticked;

    public static void Tick() => Ticked?.Invoke();
}

struct Hit
{
}

sealed class Heal
{
}

static class Bus<T>
{
    static readonly List<Action<T>> handlers = new List<Action<T>>();

    public static void Add(Action<T> handler) => handlers.Add(handler);

    public static void Drop(Action<T> handler) => handlers.Remove(handler);
}

interface IBus
{
    void Listen<T>(Action<T> handler);
}

sealed class Facade : IBus
{
    void IBus.Listen<T>(Action<T> handler) => Bus<T>.Add(handler);
}

static class Topics
{
    public static readonly Dictionary<string, Action> ByName = new Dictionary<string, Action>();
    static readonly ConcurrentDictionary<Type, List<Action<object>>> byType = new ConcurrentDictionary<Type, List<Action<object>>>();

    public static void On(string name, Action handler)
    {
        ByName.TryGetValue(name, out Action others);
        ByName[name] = others + handler;
    }

    public static void On<T>(Action<T> handler) =>
        byType.GetOrAdd(typeof(T), _ => new List<Action<object>>()).Add(message => handler((T)message));

    public static void Clear()
    {
        ByName.Clear();
        byType.Clear();
    }
}

sealed class World
{
    public event Action Saved;

    public void Save() => Saved?.Invoke();
}

class Widget
{
    protected virtual void OnPaused()
    {
    }

    protected void ListenForPause()
    {
        Events.Paused += OnPaused; // leak
    }
}

sealed class Hud : Widget
{
    readonly List<Action> undo = new List<Action>();
    readonly Action kept;
    int total;

    public Hud(World world, IBus bus, int run)
    {
        Events.Scored += OnScored; // leak
        Action<int> lambda = points => total += points;
        Events.Scored += lambda; // leak
        Action<int> closure = points =>
        {
            total += points * run;
        };
        Events.Scored += closure; // leak
        undo.Add(() => Events.Scored -= lambda);
        undo.Add(() => Events.Scored -= closure);
        Events.Scored += OnAnyScore; // leak
        Audio.Instance.Muted += OnMuted; // leak
        Clock.Ticked += OnAnything; // leak
        Events.Plain += OnAnything; // leak
        world.Saved += OnAnything; // leak
        Bus<Hit>.Add(OnHit); // leak
        bus.Listen<Heal>(OnHeal); // leak
        Topics.On("door", OnAnything); // leak
        Topics.On("key", OnAnything); // leak
        Topics.On<Heal>(OnHeal); // leak
        Topics.On("chest", () => // leak
        {
            total++;
        });
        Topics.On("rain", () => Console.Write("")); // leak
        Events.Coins.CollectionChanged += OnCoins; // leak
        Console.CancelKeyPress += OnCancel; // leak
        kept = OnKept;
        Events.Paused += kept; // leak
        ListenForPause();
        if (run > 0)
            Events.Paused += OnEither; // candidate
        else
            Events.Paused += OnEither; // candidate
    }

    public void Leave(World world)
    {
        undo.ForEach(step => step());
        Events.Scored -= OnScored;
        Events.Scored -= OnAnyScore;
        Audio.Instance.Muted -= OnMuted;
        Clock.Ticked -= OnAnything;
        Events.Plain -= OnAnything;
        world.Saved -= OnAnything;
        Bus<Hit>.Drop(OnHit);
        Bus<Heal>.Drop(OnHeal);
        Topics.Clear();
        Events.Coins.CollectionChanged -= OnCoins;
        Console.CancelKeyPress -= OnCancel;
        Events.Paused -= kept;
        Events.Paused -= OnPaused;
        Events.Paused -= OnEither;
    }

    protected override void OnPaused() => total++;

    static void OnAnyScore(int points) => Console.WriteLine("scored");

    void OnScored(int points) => total += points;

    void OnMuted(object sender, EventArgs arguments) => total++;

    void OnAnything() => total++;

    void OnKept() => total++;

    void OnEither() => total++;

    void OnHit(Hit hit) => total++;

    void OnHeal(Heal heal) => total++;

    void OnCoins(object sender, NotifyCollectionChangedEventArgs change) => total++;

    void OnCancel(object sender, ConsoleCancelEventArgs cancel) => total++;
}

static class Leaks
{
    public static void Play(Waydown.Probe probe, bool isFixed)
    {
        var world = new World();
        probe?.Watch(world);
        var method = new DynamicMethod("Compiled", null, Type.EmptyTypes);
        method.GetILGenerator().Emit(OpCodes.Ret);
        var compiled = (Action)method.CreateDelegate(typeof(Action));
        for (int run = 0; run < 3; run++)
        {
            probe?.Open("Cave \"1\"");
            var hud = new Hud(world, new Facade(), run);
            Events.Made += compiled;
            Events.Raise();
            if (isFixed)
            {
                hud.Leave(world);
                Events.Made -= compiled;
            }
            probe?.Close("Cave \"1\"");
        }
        probe?.End();
        GC.KeepAlive(world);
    }
}
