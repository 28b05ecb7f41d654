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

  /** Such as that which says "simulated". */
  var LONGEST_LABEL = 30;
  /** At night a lost connection is spoken only to someone who has been at the screen this lately. */
  var NEARBY_MILLIS = 600000;

  /** @typedef {{text_size: number, speech_rate: number, may_listen: boolean}} Settings */
  /** @typedef {{said: string, answers?: string[], asks?: boolean, takes_words?: boolean}} Reply */

  var speech = /** @type {any} */ (window).kitchenSpeech;
  /** @type {Settings} */
  var settings = { text_size: 100, speech_rate: 90, may_listen: false };
  var touchedAt = Date.now();
  /** @type {EventSource | undefined} */
  var source;
  var language = document.documentElement.lang;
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
   * @param {(reply: any) => void} done Given null if it did not go through.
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

  /**
   * @param {string} words
   * @param {boolean} [asks] It then listens, if she has agreed to that.
   */
  function speak(words, asks) {
    part("no-voice").hidden = speech.hasVoice();
    speech.speak(words, settings.speech_rate / 100, function () {
      if (asks && settings.may_listen && speech.canListen && !document.hidden) listen();
    });
  }

  /**
   * @param {string} id
   * @param {string} state
   * @param {boolean} isOn
   */
  function toggle(id, state, isOn) {
    part(id).setAttribute(state, String(isOn));
    part(id).textContent = data(part(id), isOn ? "on" : "off");
  }

  /** @param {boolean} isOpen */
  function showMenu(isOpen) {
    part("menu").hidden = !isOpen;
    part("board").hidden = isOpen;
    part("consent").hidden = true;
    toggle("more", "aria-expanded", isOpen);
    /** @type {HTMLElement} */ (part("menu").parentNode).scrollTop = 0;
  }

  /** @param {Settings} given */
  function settle(given) {
    settings = given;
    document.documentElement.setAttribute("data-size", String(given.text_size));
    part("stop_listening").hidden = !given.may_listen;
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
      if (isQuestion && !calledAt && !isJustAnswered()) part("reply").hidden = true;
      if (isQuestion || part("reply").hidden) showMenu(false);
      if (part("reply").hidden) {
        speech.chime();
        setTimeout(speak, 1200, part("words").textContent, isQuestion);
      }
    }
    if (document.hidden || part("board").hidden || reported === ids) return;
    reported = ids;
    post("shown", { prompt: ids }, function (words) {
      if (words === null) reported = "";
    });
  }

  function isJustAnswered() {
    return Date.now() - saidAt <= OWN_CHANGE_MILLIS && part("reply").getAttribute("data-state") === "done";
  }

  /**
   * @param {Reply} reply
   * @param {"waiting" | "failed" | "done"} state
   */
  function say(reply, state) {
    var panel = part("reply");
    showMenu(false);
    part("said").textContent = reply.said;
    part("answers").innerHTML = "";
    (reply.answers || []).forEach(function (words, place) {
      var button = part("answers").appendChild(document.createElement("button"));
      button.textContent = words;
      button.className = place === 0 && reply.asks ? "" : "quiet";
      button.setAttribute("data-words", words);
    });
    part("typed").hidden = !reply.takes_words;
    panel.className = state === "failed" ? "panel alarm" : "panel";
    panel.setAttribute("data-state", state);
    panel.hidden = reply.said === "";
    saidAt = Date.now();
    speak(reply.said, reply.asks || /[?]$/.test(reply.said));
    clearTimeout(saidTimer);
    saidTimer = window.setTimeout(function () {
      panel.hidden = !calledAt;
    }, state === "done" && !reply.asks ? SAID_MILLIS + 100 * reply.said.length : 15 * SAID_MILLIS);
  }

  /**
   * @param {"answer" | "say"} path
   * @param {Record<string, string>} fields
   */
  function send(path, fields) {
    if (fields.reply === data(document.body, "help")) return callForHelp(fields);
    post(path, fields, function (reply) {
      if (calledAt) return;
      if (reply !== null) say(path === "say" ? reply : { said: reply }, "done");
      else say({ said: isLost() ? part("lost").textContent || "" : data(document.body, "failed") }, "failed");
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
    say({ said: data(document.body, "calling") }, "waiting");
    showConnection();
    (function attempt() {
      post("answer", fields, function (words) {
        if (words === null && Date.now() - calledAt < KEEP_CALLING_MILLIS) {
          if (!hasFailed) say({ said: data(document.body, "still-calling") }, "failed");
          hasFailed = true;
          return void setTimeout(attempt, LOST_MILLIS / 3);
        }
        calledAt = 0;
        say({ said: words === null ? data(document.body, "failed") : words }, words === null ? "failed" : "done");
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
    var isNight = document.body.className.indexOf("night") >= 0;
    if (isShown && part("lost").hidden && (!isNight || Date.now() - touchedAt < NEARBY_MILLIS)) speak(part("lost").textContent || "");
    part("lost").hidden = !isShown;
    if (!isShown) return;
    showMenu(false);
    part("reply").hidden = true;
    document.body.className = isNight ? "lost night" : "lost";
  }

  /** What she was just told may be the prompt's own words. */
  function leaveOutEcho() {
    var words = part("words");
    var said = part("said").textContent || "";
    if (words && words.textContent && said.indexOf(words.textContent) === 0 && said.length < words.textContent.length + LONGEST_LABEL) part("reply").hidden = true;
  }

  /** @param {string} words */
  function hear(words) {
    send("say", { prompt: data(part("prompt"), "id"), words: words });
  }

  function listen() {
    if (!speech.canListen) return void (part("no-ear").hidden = false);
    // An answer is to the prompt that was there when she began to speak.
    var prompt = data(part("prompt"), "id");
    toggle("listen", "aria-pressed", true);
    speech.listen(
      function (/** @type {string} */ words) {
        send("say", { prompt: prompt, words: words });
      },
      function (/** @type {boolean} */ hasFailed) {
        toggle("listen", "aria-pressed", false);
        part("no-ear").hidden = !hasFailed;
      }
    );
  }

  function askForConsent() {
    showMenu(false);
    part("consent").hidden = false;
    speak(part("consent").getElementsByTagName("p")[0].textContent || "");
  }

  /** @param {HTMLElement} button */
  function adjust(button) {
    var adjustment = data(button, "adjust");
    post("adjust", { adjustment: adjustment }, function (given) {
      if (given === null) return say({ said: data(document.body, "failed") }, "failed");
      settle(given);
      part("consent").hidden = true;
      if (adjustment === "listen") listen();
      else speak(button.textContent || "");
    });
  }

  /** @param {HTMLElement} button */
  function press(button) {
    if (button.id === "sound") speak(button.textContent || "");
    if (button.id === "listen") (settings.may_listen || !speech.canListen ? listen : askForConsent)();
    if (button.id === "more") {
      showMenu(part("menu").hidden === true);
      part("reply").hidden = !calledAt;
      speak(part("menu").hidden ? "" : part("menu").getElementsByTagName("h2")[0].textContent || "");
    }
    if (button.hasAttribute("data-close")) showMenu(false);
    if (button.hasAttribute("data-adjust")) adjust(button);
    if (button.hasAttribute("data-request")) send("say", { request: data(button, "request") });
    if (button.hasAttribute("data-words")) hear(data(button, "words"));
    if (button.hasAttribute("data-dose")) send("answer", { dose: data(button, "dose") });
    if (button.hasAttribute("data-resume")) send("answer", { resume: "true" });
    if (button.hasAttribute("data-reply")) send("answer", { prompt: data(button, "prompt"), reply: data(button, "reply") });
  }

  /** @param {HTMLElement | null} touched The line, heading or row that holds it is read. */
  function readOut(touched) {
    while (touched && !/^(P|LI|H1|H2|SECTION)$/.test(touched.tagName)) touched = /** @type {HTMLElement} */ (touched.parentNode);
    var first = touched && touched.tagName === "SECTION" ? touched.querySelector("p, h2") : touched;
    var parts = first && first.tagName === "LI" ? first.querySelectorAll(".at, .what") : [first];
    var words = Array.prototype.map.call(parts, function (one) {
      return one ? one.textContent : "";
    });
    if (words.join("")) speak(words.join(", "));
  }

  /** @param {string} board The server has drawn it, and has escaped what people typed. */
  function redraw(board) {
    var before = data(part("prompt"), "id");
    part("board").innerHTML = board;
    // What she was told a while ago was about the prompt that has gone.
    var hasMovedOn = before !== "" && before !== data(part("prompt"), "id") && Date.now() - saidAt > OWN_CHANGE_MILLIS;
    if (hasMovedOn && !calledAt) part("reply").hidden = true;
  }

  function connect() {
    if (source) source.close();
    connectedAt = Date.now();
    source = new EventSource("/screen/events");
    source.onmessage = function (event) {
      /** @type {{time: string, language: string, night: boolean, board: string | null, settings: Settings}} */
      var news = JSON.parse(event.data);
      if (news.language !== language) return location.reload();
      heardAt = Date.now();
      settle(news.settings);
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
    part("sound").hidden = !speech.isMuted();
    showConnection();
    if (isLost() && Date.now() - connectedAt > LOST_MILLIS / 3) connect();
  }, 1000);

  document.addEventListener("click", function (event) {
    var touched = /** @type {HTMLElement} */ (event.target);
    touchedAt = Date.now();
    // Browsers allow sound, and keep a screen lit, only after a touch.
    speech.unmute();
    if (navigator.wakeLock) navigator.wakeLock.request("screen").catch(String);
    if (touched.tagName === "BUTTON") press(touched);
    else if (touched.tagName !== "INPUT") readOut(touched);
  });
  part("typed").onsubmit = function (event) {
    var field = part("typed").getElementsByTagName("input")[0];
    event.preventDefault();
    hear(field.value);
    field.value = "";
  };
  part("plain-http").hidden = !speech.isPlain;
  part("listen").hidden = speech.isPlain;
  connect();
})();
