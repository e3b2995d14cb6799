// Whether the server can be reached, and the strip at the foot of the page that says when it cannot.
"use strict";

const CONNECTION_WORDS = {
  up: "",
  down: "No signal, so this may be out of date.",
  "signed out": "You are signed out.",
};

const connection = {
  state: "up",

  set(state) {
    if (state === this.state) return;
    this.state = state;
    this.show();
    document.dispatchEvent(new Event("connection"));
  },

  show() {
    const signIn = document.getElementById("signal-sign-in");
    signIn.search = new URLSearchParams({ next: location.pathname });
    signIn.hidden = this.state !== "signed out";
    document.getElementById("signal-words").textContent = CONNECTION_WORDS[this.state];
    document.getElementById("signal").hidden = this.state === "up" && document.getElementById("outbox").hidden;
  },

  // Gives the status and the text, or null if it is worth asking again later.
  async ask(url, patienceMs, request = {}) {
    try {
      const headers = { "HX-Request": "true", ...request.headers };
      const response = await fetch(url, { ...request, headers, signal: AbortSignal.timeout(patienceMs) });
      const answer = { status: response.status, text: await response.text() };
      // A wifi's own sign-in page answers in the server's place.
      if (response.redirected || answer.status >= 500) throw new Error("That was not our server's answer.");
      this.set(answer.status === 401 ? "signed out" : "up");
      return answer.status === 401 ? null : answer;
    } catch {
      this.set("down");
      return null;
    }
  },
};

window.addEventListener("offline", () => connection.set("down"));
