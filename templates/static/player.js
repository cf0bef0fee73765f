// One way to play a lecture, whether it is a file or on YouTube.
// `media` is an element's dataset, as the macro `media_data` writes it.
"use strict";

const player = (() => {
  const stage = document.getElementById("screen");
  const speed = document.getElementById("speed");
  let current;

  function file(media) {
    const native =
      stage.querySelector(`${media.kind}[src="${CSS.escape(media.source)}"]`) ??
      element(media.kind, { src: media.source, controls: true, playsInline: true });
    if (!native.isConnected) stage.replaceChildren(native);
    if (media.captions) showCaptions(native, media.captions);
    return {
      time: () => native.currentTime,
      isPlaying: () => !native.paused,
      hasEnded: () => native.ended,
      setSpeed: (rate) => (native.playbackRate = native.defaultPlaybackRate = rate),
      pause: () => native.pause(),
      playFrom(seconds) {
        native.currentTime = seconds;
        native.play().catch(() => {}); // a browser may want a tap on this page first
      },
    };
  }

  async function showCaptions(native, address) {
    const track =
      native.querySelector("track") ?? element("track", { kind: "captions", src: address });
    if (location.protocol === "file:") {
      const text = await loadScript(address.replace(/vtt$/, "js"));
      track.src = URL.createObjectURL(new Blob([text], { type: "text/vtt" }));
    }
    native.append(track);
    track.track.mode = "showing";
  }

  function youtube(media) {
    const holder = element("div", {});
    let embedded, start;
    const onReady = ({ target }) => {
      embedded = target;
      controls.setSpeed(Number(speed.value));
      if (start !== undefined) controls.playFrom(start);
    };
    const embed = () =>
      new YT.Player(holder, {
        host: "https://www.youtube-nocookie.com",
        videoId: media.source,
        playerVars: { origin: location.origin, playsinline: 1, rel: 0 },
        events: { onReady },
      });
    const controls = {
      time: () => embedded?.getCurrentTime() ?? start,
      isPlaying: () => embedded?.getPlayerState() === 1,
      hasEnded: () => embedded?.getPlayerState() === 0,
      setSpeed: (rate) => embedded?.setPlaybackRate(rate),
      pause() {
        start = undefined;
        embedded?.pauseVideo();
      },
      playFrom(seconds) {
        start = seconds;
        embedded?.seekTo(seconds, true);
        embedded?.playVideo();
      },
    };
    stage.replaceChildren(holder);
    if (window.YT?.Player) embed();
    else {
      window.onYouTubeIframeAPIReady = embed;
      loadScript("https://www.youtube.com/iframe_api").catch(() => {
        const href = linkAt(media, start);
        stage.replaceChildren(element("a", { className: "poster", href }, "Watch on YouTube"));
        current = undefined;
      });
    }
    return controls;
  }

  const linkAt = (media, seconds) => media.link.replace("{t}", Math.floor(seconds ?? 0));

  /** YouTube refuses to play in a page that was opened from a file. */
  const canEmbed = ({ kind }) =>
    kind !== "link" && (kind !== "youtube" || location.protocol !== "file:");

  function load(media) {
    if (current?.source === media.source) return;
    current?.pause();
    current = { source: media.source, ...(media.kind === "youtube" ? youtube : file)(media) };
    current.setSpeed(Number(speed.value));
  }

  function play(media, seconds) {
    if (!canEmbed(media)) return void open(linkAt(media, seconds), "_blank", "noopener");
    load(media);
    current.playFrom(seconds);
  }

  if (speed) {
    speed.value = remembered("speed") ?? speed.value;
    speed.addEventListener("change", () => {
      remembered("speed", speed.value);
      current?.setSpeed(Number(speed.value));
    });
  }

  /** Calls `listener` with the time, four times a second while something plays, and at its end. */
  function watch(listener) {
    setInterval(() => {
      if (current?.isPlaying() || current?.hasEnded()) listener(current.time(), current.hasEnded());
    }, 250);
  }

  return {
    canEmbed,
    load,
    play,
    watch,
    pause: () => current?.pause(),
    time: () => current?.time() ?? 0,
  };
})();
