// It never mentions the probe. One scene change is enough to confirm each line that ends in "leak".
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.SceneManagement;

sealed class Channel : ScriptableObject
{
    public event UnityAction Raised = () => { };

    public void Raise() => Raised();
}

sealed class Manager : MonoBehaviour
{
    public static event System.Action Scored = () => { };
    public readonly UnityEvent Saved = new UnityEvent();
    readonly Helper helper = new Helper();

    public Manager()
    {
        DontDestroyOnLoad(this);
        Scored += helper.Count;
    }

    sealed class Helper
    {
        int count;

        public void Count() => count++;
    }
}

sealed class Hud : MonoBehaviour
{
    public static Hud First;
    public static bool IsFixed;
    readonly Manager manager;
    readonly Channel channel;

    public Hud(Manager manager, Channel channel)
    {
        First = First ?? this;
        this.manager = manager;
        this.channel = channel;
        Manager.Scored += Show; // leak
        manager.Saved.AddListener(Show); // leak
        channel.Raised += Show; // leak
        SceneManager.sceneLoaded += OnLoaded; // leak
        Shown += Show;
    }

    event System.Action Shown;

    void Show() => Shown();

    void OnLoaded(Scene scene, LoadSceneMode mode)
    {
    }

    void OnDestroy()
    {
        if (!IsFixed) return;
        Manager.Scored -= Show;
        manager.Saved.RemoveListener(Show);
        channel.Raised -= Show;
        SceneManager.sceneLoaded -= OnLoaded;
    }
}

static class UnityGame
{
    static void Main(string[] words)
    {
        Hud.IsFixed = words.Length > 0;
        var channel = new Channel();
        Manager manager = null;
        System.Action awake = () => System.GC.KeepAlive(new Hud(manager = manager ?? new Manager(), channel));
        Application.Run(typeof(UnityGame).Assembly, awake, awake);
    }
}
