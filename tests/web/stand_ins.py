"""What a browser with no screen lacks, made to behave as the standards and browsers' docs say."""

#: One line at a time, in order. Nothing is said before the page's first tap: Chrome then reports
#: `not-allowed`, and Safari nothing at all. `cancel` gives an error to every line, and ends none.
SYNTHESIS = """
function standInSynthesis({ msPerCharacter, isTapped, isSafari = false, voices = [] }) {
    let [queue, timer] = [[], null];
    const heard = [];
    function start() {
        const [line] = queue;
        if (!line) return;
        timer = setTimeout(() => {
            line.onstart?.({});
            timer = setTimeout(() => {
                queue.shift();
                if (line.text) heard.push(line.text);
                start();
                line.onend?.({});
            }, line.text.length * msPerCharacter);
        }, 1);
    }
    const fail = (line, error) => setTimeout(() => line.onerror?.({ error }), 1);
    return {
        heard,
        getVoices: () => voices,
        speak(line) {
            if (!isTapped()) return isSafari || fail(line, "not-allowed");
            if (queue.push(line) === 1) start();
        },
        cancel() {
            clearTimeout(timer);
            queue.forEach((line, place) => fail(line, place ? "canceled" : "interrupted"));
            queue = [];
        },
    };
}
"""


def speech(ms_per_character):
    """For a page. What was said to the end is in `speechSynthesis.heard`."""
    return f"""{SYNTHESIS}
        let isTapped = false;
        addEventListener("click", () => (isTapped = true), true);
        window.SpeechSynthesisUtterance = function (text) {{ this.text = text; }};
        Object.defineProperty(window, "speechSynthesis", {{ value: standInSynthesis({{
            msPerCharacter: {ms_per_character},
            isTapped: () => isTapped,
            voices: ["en_GB", "fr_FR"].map((lang) => ({{ lang, localService: true }})),
        }}) }});
    """


#: `sleep(true)` hides the page, as a tablet does when its screen goes off. A hidden page loses its
#: wake locks and is refused new ones. As in Safari, so is a page that has not been tapped.
TABLET = """
    let [isAsleep, wasTapped] = [false, false];
    addEventListener("click", () => (wasTapped = true), true);
    Object.defineProperty(document, "hidden", { get: () => isAsleep });
    Object.defineProperty(document, "visibilityState", {
        get: () => (isAsleep ? "hidden" : "visible"),
    });
    window.wakeLocks = new Set();
    async function request() {
        if (isAsleep || !wasTapped) throw new DOMException("Refused", "NotAllowedError");
        const lock = { released: false };
        lock.release = async () => (lock.released = wakeLocks.delete(lock) || true);
        wakeLocks.add(lock);
        return lock;
    }
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
    window.sleep = (asleep) => {
        isAsleep = asleep;
        if (asleep) wakeLocks.forEach((lock) => lock.release());
        document.dispatchEvent(new Event("visibilitychange"));
    };
"""

#: Takes away what came after Safari 15.0. Playwright's own scripts need `Array.prototype.at`, but
#: the page has put it back before they run.
_SAFARI_15 = """
    for (const [owner, names] of [
        [Object, "hasOwn groupBy"],
        [Map, "groupBy"],
        [Promise, "withResolvers"],
        [Array, "fromAsync"],
        [Array.prototype, "at findLast findLastIndex toSorted toReversed toSpliced with"],
        [String.prototype, "at"],
        [Set.prototype, "union intersection difference"],
        [AbortSignal, "any timeout"],
        [AbortSignal.prototype, "reason throwIfAborted"],
        [URL, "canParse parse"],
        [Crypto.prototype, "randomUUID"],
        [Navigator.prototype, "locks wakeLock userActivation"],
        [ReadableStream.prototype, "values"],
        [HTMLElement.prototype, "inert"],
        [HTMLFormElement.prototype, "requestSubmit"],
        [HTMLDialogElement.prototype, "show showModal close open returnValue"],
        [window, "structuredClone BroadcastChannel navigation requestIdleCallback"],
    ]) for (const name of names.split(" ")) delete owner[name];
    delete ReadableStream.prototype[Symbol.asyncIterator];
"""


def as_safari_15(context):
    def without_newer_css(route):
        css = route.fetch().text()
        for newer in (":has(", ":focus-visible", "dvh", "container-type", "cqh"):
            css = css.replace(newer, f"{newer[:2]}x{newer[2:]}")
        route.fulfill(body=css, content_type="text/css")

    context.add_init_script(_SAFARI_15)
    context.route("**/*.css", without_newer_css)
