// Runs the page's own draft module for two teammates against a model of the server. Each step
// of the schedule picks what happens next, among the edits, timers, requests, replies and events.
async (schedule) => {
  const main = document.querySelector("script[type=module]").src;
  const { openDraft } = await import(new URL("live/draft.js", main));
  const blank = ["", "", "", ""];
  const server = { values: blank, revision: 0 };
  const pending = [];
  const applied = [];
  const realSetTimeout = window.setTimeout;
  window.setTimeout = (callback) => pending.push(callback);

  function apply(edits) {
    server.values = [...server.values];
    for (const [index, text] of edits) server.values[index] = text.trim();
    server.revision++;
    applied.push(...edits);
    const copy = { ...server };
    for (const draft of drafts) pending.push(() => draft.receive(copy));
    return copy;
  }
  const save = (edits) =>
    new Promise((resolve) =>
      pending.push(() => {
        const reply = apply(edits);
        pending.push(() => resolve(reply));
      }),
    );
  const drafts = [0, 1].map(() => openDraft({ blank, save, onChange() {} }));
  const shown = () => drafts.map((draft) => draft.values());

  const history = [];
  async function take({ edit, pick }) {
    if (edit) drafts[edit.player].edit(edit.index, edit.text);
    else pending.splice(pick % (pending.length || 1), 1)[0]?.();
    for (let turns = 0; turns < 10; turns++) await null;
    history.push({ edit, shown: shown(), applied: applied.length });
  }
  for (const step of schedule) await take(step);
  while (pending.length) await take({ pick: pending.length - 1 });
  window.setTimeout = realSetTimeout;
  return { history, applied, stored: server.values };
};
