// Short names for the API's types. `npm run types` generates openapi.d.ts from the OpenAPI document.

type Schemas = import("./openapi").components["schemas"];

type AnalysisRow = Schemas["RowAnalysis"];
type CalendarDay = Schemas["CalendarDay"];
type ChatLine = Schemas["RoomChatLine"];
type Colour = Schemas["Colour"];
type Export = Schemas["Export"];
type Game = Schemas["Game"];
type GameStatus = Schemas["GameStatus"];
type Group = Schemas["Group"];
type Joker = Schemas["Joker"];
type Leaderboard = Schemas["Leaderboard"];
type Mode = Schemas["GameMode"];
type Person = Schemas["RoomPlayer"];
type Phase = Schemas["Phase"];
type Player = Schemas["Player"];
type Puzzle = Schemas["Puzzle"];
type Results = Schemas["DayResults"];
type Room = Schemas["Room"];
type Row = Schemas["Row"];
type Score = Schemas["Score"];
type Side = Schemas["RoomTeam"];
type Stats = Schemas["Stats"];
type Team = Schemas["Team"];
type TimerMode = Schemas["TimerMode"];
type Turn = Schemas["RoomTurn"];
type Variant = Schemas["Variant"];
type Wait = Schemas["RoomWait"];
type MoveName = Schemas["RoomMove"]["move"];

/** The page also makes problems of its own, such as for a lost connection. */
type Problem = Pick<Schemas["Problem"], "code"> & Partial<Schemas["Problem"]>;
