// The kitchen screen. It keeps to ES5, since the tablet may be ten years old.
(function () {
  /** With no word from the server for this long, the connection counts as lost. */
  var LOST_MILLIS = 12000;
  var REPEAT_MILLIS = 60000;
  var SAID_MILLIS = 20000;
  /** A board that changes this soon after her answer has changed because of it. */
  var OWN_CHANGE_MILLIS = 2000;
  /** Later than this, an alert would be about something that is long over. */
  var KEEP_CALLING_MILLIS = 6 * 3600 * 1000;

  /** @type {any} Some of these still have a prefix. */
  var browser = window;
  // Over plain HTTP, speech recognition still seems to be there.
  var isPlain = window.isSecureContext === false;
  var Ear = !isPlain && (browser.SpeechRecognition || browser.webkitSpeechRecognition);
  var Sound = browser.AudioContext || browser.webkitAudioContext;
  /** @type {AudioContext | undefined} */
  var sound = Sound && new Sound();
  /** @type {EventSource | undefined} */
  var source;
  var language = document.documentElement.lang;
  var spoken = document.documentElement.getAttribute("data-speech") || language;
  var heardAt = Date.now();
  var connectedAt = 0;
  var announced = { id: "", at: 0 };
  var reported = "";
  var saidTimer = 0;
  var saidAt = 0;
  /** When she pressed for help, while that has not got through. */
  var calledAt = 0;

  /** @type {(id: string) => HTMLElement} */
  var part = function (id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  };

  /** @type {(element: Element | null, name: string) => string} */
  var data = function (element, name) {
    return (element && element.getAttribute("data-" + name)) || "";
  };

  /**
   * @param {string} path
   * @param {Record<string, string>} fields
   * @param {(words: string | null) => void} done Given null if it did not go through.
   */
  function post(path, fields, done) {
    var request = new XMLHttpRequest();
    var pairs = Object.keys(fields).map(function (name) {
      return name + "=" + encodeURIComponent(fields[name]);
    });
    request.open("POST", "/screen/" + path);
    request.timeout = LOST_MILLIS;
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    request.onloadend = function () {
      done(request.status === 200 ? JSON.parse(request.responseText) : null);
    };
    request.send(pairs.concat("csrf=" + data(document.body, "csrf")).join("&"));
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

  /** @param {string} words */
  function speak(words) {
    var voices = browser.speechSynthesis ? speechSynthesis.getVoices() : [];
    part("no-voice").hidden = voices.some(function (voice) {
      return voice.lang.indexOf(language) === 0;
    });
    if (!browser.speechSynthesis) return;
    var utterance = new SpeechSynthesisUtterance(words);
    utterance.lang = spoken;
    utterance.rate = 0.9;
    speechSynthesis.cancel();
    speechSynthesis.speak(utterance);
  }

  /** Chimes and speaks for a new prompt, and again each minute while a question waits. Reports it once it can be seen. */
  function attend() {
    var prompt = document.getElementById("prompt");
    var id = data(prompt, "id");
    var loudness = data(prompt, "loudness");
    var isQuestion = loudness === "high" || loudness === "urgent";
    var ids = id + "," + data(prompt, "also");
    if (!prompt) return void (announced.id = reported = "");
    if (loudness !== "silent" && (announced.id !== id || (isQuestion && Date.now() - announced.at > REPEAT_MILLIS))) {
      announced = { id: id, at: Date.now() };
      if (isQuestion && !calledAt) part("said").hidden = true;
      if (part("said").hidden) {
        chime();
        setTimeout(speak, 1200, part("words").textContent);
      }
    }
    if (document.hidden || reported === ids) return;
    reported = ids;
    post("shown", { prompt: ids }, function (words) {
      if (words === null) reported = "";
    });
  }

  /**
   * @param {string} words
   * @param {"waiting" | "failed" | "done"} state
   */
  function say(words, state) {
    var said = part("said");
    said.textContent = words;
    said.className = state === "failed" ? "panel alarm" : "panel";
    said.hidden = words === "";
    saidAt = Date.now();
    speak(words);
    clearTimeout(saidTimer);
    saidTimer = window.setTimeout(function () {
      said.hidden = !calledAt;
    }, state === "done" ? SAID_MILLIS : 15 * SAID_MILLIS);
  }

  /** @param {Record<string, string>} fields */
  function answer(fields) {
    if (fields.reply === data(document.body, "help")) return callForHelp(fields);
    post("answer", fields, function (words) {
      if (calledAt) return;
      if (words !== null) say(words, "done");
      else say(isLost() ? part("lost").textContent || "" : data(document.body, "failed"), "failed");
      leaveOutEcho();
      showConnection();
    });
  }

  /**
   * She is answered at once, and the call is made again until it gets through.
   * @param {Record<string, string>} fields
   */
  function callForHelp(fields) {
    var isUnderWay = calledAt > 0;
    var hasFailed = false;
    calledAt = Date.now();
    if (isUnderWay) return speak(part("said").textContent || "");
    say(data(document.body, "calling"), "waiting");
    showConnection();
    (function attempt() {
      post("answer", fields, function (words) {
        if (words === null && Date.now() - calledAt < KEEP_CALLING_MILLIS) {
          if (!hasFailed) say(data(document.body, "still-calling"), "failed");
          hasFailed = true;
          return void setTimeout(attempt, LOST_MILLIS / 3);
        }
        calledAt = 0;
        say(words === null ? data(document.body, "failed") : words, words === null ? "failed" : "done");
        leaveOutEcho();
      });
    })();
  }

  function isLost() {
    return Date.now() - heardAt >= LOST_MILLIS;
  }

  /** One state at a time: a call that is on its way is not yet lost, and "try again" is no use once it is. */
  function showConnection() {
    var isShown = isLost() && !calledAt;
    part("lost").hidden = !isShown;
    if (!isShown) return;
    part("said").hidden = true;
    document.body.className = "lost" + (document.body.className.indexOf("night") < 0 ? "" : " night");
  }

  /** What she was just told may be the prompt's own words. */
  function leaveOutEcho() {
    var words = part("words");
    if (words && words.textContent && (part("said").textContent || "").indexOf(words.textContent) === 0) part("said").hidden = true;
  }

  function listen() {
    if (!Ear) return void (part("no-ear").hidden = false);
    var ear = new Ear();
    ear.lang = spoken;
    ear.onresult = function (/** @type {{results: SpeechRecognitionResultList}} */ event) {
      answer({ prompt: data(part("prompt"), "id"), reply: event.results[0][0].transcript });
    };
    ear.onerror = function (/** @type {{error: string}} */ event) {
      part("no-ear").hidden = event.error === "no-speech" || event.error === "aborted";
    };
    ear.onend = function () {
      part("listen").setAttribute("aria-pressed", "false");
    };
    if (browser.speechSynthesis) speechSynthesis.cancel();
    part("listen").setAttribute("aria-pressed", "true");
    ear.start();
  }

  /** @param {string} board The server has drawn it, and has escaped what people typed. */
  function redraw(board) {
    var before = data(part("prompt"), "id");
    part("board").innerHTML = board;
    // What she was told a while ago was about the prompt that has gone.
    var hasMovedOn = before !== "" && before !== data(part("prompt"), "id") && Date.now() - saidAt > OWN_CHANGE_MILLIS;
    if (hasMovedOn && !calledAt) part("said").hidden = true;
  }

  function connect() {
    if (source) source.close();
    connectedAt = Date.now();
    source = new EventSource("/screen/events");
    source.onmessage = function (event) {
      /** @type {{time: string, language: string, night: boolean, board: string | null}} */
      var news = JSON.parse(event.data);
      if (news.language !== language) return location.reload();
      heardAt = Date.now();
      part("time").textContent = news.time;
      part("lost").hidden = true;
      document.body.className = news.night ? "night" : "";
      if (news.board !== null) redraw(news.board);
      leaveOutEcho();
      attend();
    };
  }

  // A connection can die without a sign, so it is judged by its silence.
  setInterval(function () {
    part("sound").hidden = !sound || sound.state !== "suspended";
    showConnection();
    if (isLost() && Date.now() - connectedAt > LOST_MILLIS / 3) connect();
  }, 1000);

  document.addEventListener("click", function (event) {
    var button = /** @type {HTMLElement} */ (event.target);
    // Browsers allow sound, and keep a screen lit, only after a touch.
    if (sound && sound.resume) sound.resume();
    if (navigator.wakeLock) navigator.wakeLock.request("screen").catch(String);
    if (button.id === "sound") speak(button.textContent || "");
    if (button.id === "listen") listen();
    if (button.hasAttribute("data-dose")) answer({ dose: data(button, "dose"), time: data(button, "time") });
    if (button.hasAttribute("data-resume")) answer({ resume: "true" });
    if (button.hasAttribute("data-reply")) answer({ prompt: data(button, "prompt"), reply: data(button, "reply") });
  });
  part("plain-http").hidden = !isPlain;
  part("listen").hidden = isPlain;
  connect();
})();
