// What the address asks for.

/** "?game=ID", "?challenge=ID", "?date=2027-03-01", or "" for today's code. */
export function gameQuery() {
  const named = [...new URLSearchParams(location.search)].find(([key]) =>
    ["game", "challenge", "date"].includes(key),
  );
  return named ? `?${new URLSearchParams([named])}` : "";
}

export const linkedGroup = () => new URLSearchParams(location.search).get("group");

/** The transfer code or recovery key of a link. */
export function linkedTransfer() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return fragment.get("transfer") ?? fragment.get("key");
}
