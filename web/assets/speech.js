// The kitchen screen's voice, ear and chime. It keeps to ES5, as screen.js does.
(function () {
  /** Some browsers never say that they have finished speaking. This is slower than any voice. */
  var MILLIS_PER_LETTER = 130;

  /** @type {any} Some of these still have a prefix. */
  var browser = window;
  // Over plain HTTP, speech recognition still seems to be there.
  var isPlain = window.isSecureContext === false;
  var Ear = !isPlain && (browser.SpeechRecognition || browser.webkitSpeechRecognition);
  var Sound = browser.AudioContext || browser.webkitAudioContext;
  /** @type {AudioContext | undefined} */
  var sound = Sound && new Sound();
  var language = document.documentElement.lang;
  var spoken = document.documentElement.getAttribute("data-speech") || language;
  /** Counts what is said and heard, so that the end of something that was cut short leads to nothing. */
  var turn = 0;
  /** @type {any} */
  var ear;

  function hush() {
    turn += 1;
    if (browser.speechSynthesis) speechSynthesis.cancel();
    if (ear && ear.abort) ear.abort();
  }

  function chime() {
    [659, 523, 784].forEach(function (pitch, index) {
      if (!sound || sound.state === "suspended") return;
      var note = sound.createOscillator();
      var volume = sound.createGain();
      var start = sound.currentTime + index * 0.3;
      note.frequency.value = pitch;
      volume.gain.setValueAtTime(0.6, start);
      volume.gain.exponentialRampToValueAtTime(0.01, start + 0.7);
      note.connect(volume);
      volume.connect(sound.destination);
      note.start(start);
      note.stop(start + 0.7);
    });
  }

  /**
   * It never listens while it speaks, or it would hear its own "get help".
   * @param {string} words
   * @param {number} rate
   * @param {() => void} then
   */
  function speak(words, rate, then) {
    hush();
    var own = turn;
    function finish() {
      if (own !== turn) return;
      hush();
      then();
    }
    if (!browser.speechSynthesis) return finish();
    var utterance = new SpeechSynthesisUtterance(words);
    utterance.lang = spoken;
    utterance.rate = rate;
    utterance.onend = finish;
    setTimeout(finish, (words.length * MILLIS_PER_LETTER) / rate);
    speechSynthesis.speak(utterance);
  }

  /**
   * @param {(words: string) => void} heard
   * @param {(hasFailed: boolean) => void} ended
   */
  function listen(heard, ended) {
    var hasFailed = false;
    hush();
    var own = (ear = new Ear());
    ear.lang = spoken;
    ear.onresult = function (/** @type {{results: SpeechRecognitionResultList}} */ event) {
      heard(event.results[0][0].transcript);
    };
    ear.onerror = function (/** @type {{error: string}} */ event) {
      hasFailed = event.error !== "no-speech" && event.error !== "aborted";
    };
    ear.onend = function () {
      if (own === ear) ended(hasFailed);
    };
    ear.start();
  }

  browser.kitchenSpeech = {
    isPlain: isPlain,
    canListen: Boolean(Ear),
    chime: chime,
    speak: speak,
    listen: listen,
    hasVoice: function () {
      return (browser.speechSynthesis ? speechSynthesis.getVoices() : []).some(function (voice) {
        return voice.lang.indexOf(language) === 0;
      });
    },
    isMuted: function () {
      return Boolean(sound) && (sound && sound.state) === "suspended";
    },
    unmute: function () {
      if (sound && sound.resume) sound.resume();
    },
  };
})();
