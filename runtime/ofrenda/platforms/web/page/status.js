// The loading screen and the messages of failure. It is a plain script in old syntax, so that it runs where the game
// cannot, and can say so. Whatever it shows goes in as text, never as markup.
(function () {
  "use strict";

  var manifest = JSON.parse(element("manifest").textContent);
  var language = preferredLanguage();

  function element(id) {
    return document.getElementById(id);
  }

  function preferredLanguage() {
    var wanted = navigator.languages || [navigator.language];
    for (var i = 0; i < wanted.length; i++) {
      var code = wanted[i].split("-")[0];
      if (manifest.languages.indexOf(code) >= 0) return code;
    }
    return manifest.languages[0];
  }

  function say(name) {
    document.documentElement.lang = language;
    element("name").textContent = manifest.title[language];
    element("message").textContent = manifest.texts[name][language];
  }

  function addButton(name, action) {
    var button = element("buttons").appendChild(document.createElement("button"));
    button.textContent = manifest.texts[name][language];
    button.onclick = action;
  }

  var status = {
    manifest: manifest,
    hasFailed: false,
    language: function () {
      return language;
    },
    useLanguage: function (code) {
      language = code;
    },
    progress: function (name, share) {
      if (status.hasFailed) return;
      say(name);
      element("progress").value = share;
    },
    hide: function () {
      element("status").hidden = !status.hasFailed;
    },
    fail: function (name, details) {
      if (status.hasFailed) return;
      status.hasFailed = true;
      say(name);
      element("status").hidden = false;
      element("progress").hidden = true;
      element("details").hidden = !details;
      element("details").textContent = details || "";
      if (name !== "unsupported" && name !== "not_served") addButton("reload", location.reload.bind(location));
    },
    addButton: addButton,
  };

  function isSupported() {
    return (
      typeof WebAssembly === "object" &&
      typeof WebAssembly.Tag === "function" &&
      typeof DecompressionStream === "function" &&
      typeof CanvasRenderingContext2D.prototype.roundRect === "function"
    );
  }

  window.ofrenda = { status: status };
  document.title = manifest.title[language];
  status.progress("loading", 0);
  if (location.protocol === "file:") {
    status.fail("not_served");
  } else if (!isSupported()) {
    status.fail("unsupported");
  } else {
    var main = document.createElement("script");
    main.type = "module";
    main.src = manifest.engine + "/main.js";
    main.onerror = function () {
      status.fail("no_download", main.src);
    };
    window.addEventListener("error", function (event) {
      // A script that this browser cannot read. Those of an extension, or of the site, are none of the game's business.
      var isOurs = String(event.filename).indexOf(manifest.engine) >= 0;
      if (isOurs && !window.ofrenda.game) status.fail("no_start", event.message);
    });
    document.body.appendChild(main);
  }
})();
