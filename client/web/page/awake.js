// Keeps the screen on. Plain HTTP has no wake lock, and then only a playing video does it: one
// that has sound, is not muted and does not loop. So it is silent, and is rewound from here.
//
// silence.mp4 was made with:
//   ffmpeg -f lavfi -i color=black:s=32x32:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 4
//     -c:v libx264 -profile:v baseline -pix_fmt yuv420p -bsf:v filter_units=remove_types=6
//     -c:a aac -movflags +faststart -bitexact silence.mp4

const REWIND_AFTER = 2; // seconds

let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
/** @type {HTMLVideoElement | undefined} */
let video;

/**
 * Call it from a tap too, since a video with sound starts only from one.
 * @param {boolean} on
 */
export function keepAwake(on) {
  wanted = on;
  update();
}

function update() {
  const on = wanted && !document.hidden;
  if (navigator.wakeLock) {
    if (on) lock ??= requestLock();
    else lock?.then((held) => wanted && !document.hidden ? undefined : held?.release());
  } else if (on) {
    video ??= makeVideo();
    if (video.paused) video.play().catch(() => {}); // the next tap tries again
  } else {
    video?.pause();
  }
}

function requestLock() {
  const forget = () => (lock = undefined);
  return navigator.wakeLock.request("screen").then((held) => {
    held.addEventListener("release", forget);
    return held;
  }, forget);
}

function makeVideo() {
  const made = document.createElement("video");
  made.playsInline = true;
  made.disableRemotePlayback = true;
  made.src = "silence.mp4";
  made.addEventListener("timeupdate", () => {
    if (made.currentTime > REWIND_AFTER) made.currentTime = 0;
  });
  made.addEventListener("ended", update);
  return made;
}

document.addEventListener("visibilitychange", update);
