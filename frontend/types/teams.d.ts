// The team page's own types.

type TokenKind = "interception" | "miscommunication";

/** A room as drawn. With `unreadReveals`, it is wound back to the first of them. */
type ShownRoom = Room & { unreadReveals?: number };

/** What a room's game and its last finished one have in common. */
type GameRecord = Pick<Room, "variant" | "max_rounds" | "teams" | "rounds" | "result">;

/** A revealed code, with whose it was and when. */
interface Reveal extends Turn {
  round: number;
  team: Team;
}

/** What the parts of the room's screen can do. */
interface RoomControls {
  /** Resolves once the screen shows the outcome, and rejects if the move is refused. */
  send(name: MoveName, body?: Record<string, unknown>): Promise<void>;
  /** Resolves with the reply, without waiting for the screen. */
  post(name: MoveName, body: Record<string, unknown>): Promise<Room>;
  /** Resolves with the drafts in the reply, without waiting for the screen. */
  saveDraft(name: MoveName, body: Record<string, unknown>): Promise<Room["drafts"]>;
  /** Updates every part, after a change that only this device knows of. */
  refresh(): void;
}

/** A piece of the screen. `update` may be called at any time, with the same room or a newer one. */
interface Part {
  element: HTMLElement;
  update(room: ShownRoom): void;
  /** Stops background work, before the part is thrown away. */
  close?(): void;
}

/** A move that would get a held-up game going. `key` is the text of its button. */
interface Remedy {
  key: string;
  move: MoveName;
  body?: Record<string, unknown>;
}

/** What the status bar says. */
interface Status {
  headline: string;
  detail: string;
  isYourMove?: boolean;
  remedies?: Remedy[];
}
