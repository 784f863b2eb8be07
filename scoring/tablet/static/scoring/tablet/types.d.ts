// What the tablet stores and is sent. The server's side is scoring/tablet/views/{copies,messages}.py.

/** Plain values from the engine, which only the painter looks into. */
type Values = Record<string, any>;

/** Action, target, line, and the id of the tap that wrote it. */
type Row = [string, number | null, string, string];

interface Copy extends Values {
  key: string;
  game: string;
  names: { A: string; B: string };
  terms: string;
  stamp: string;
  lock: string;
  table: number | null;
  successor: Copy | null;
  rows: Row[];
}

interface Sheet {
  /** What the waiting taps were made on. */
  copy?: Copy;
  /** The server's, while it is not what they were made on. */
  stored?: Copy;
  takesOver?: boolean;
  /** Only as 0.2.0 stored it. */
  isTurned?: boolean;
  /** Only as 0.2.0 stored it: a friendly that the server has yet to hear of. */
  begun?: Values;
  /** The edition of its own address that the browser has in its cache. */
  shell?: string;
  shownAt?: number;
  /** "simple" or "full", once either has been chosen. */
  board?: string;
  /** A scorekeeper's match that no server has. */
  isLocal?: boolean;
  begunAt?: number;
  outcome?: Outcome;
}

/** How a scorekeeper's match stood when it was last shown. */
interface Outcome {
  standing: string;
  winner: "A" | "B" | null;
  isOver: boolean;
}

interface Refusal {
  code: string;
  message: string;
  rule?: string;
  fix?: { line: string; label: string };
  readings?: { line: string; label: string; outcome: string }[];
  game?: number;
  /** Turned away unread, by a revoked link or a sheet that is gone. */
  isShutOut?: boolean;
}

/** Also as 0.1.0 stored it, which gave no `game` or `terms`. */
interface Tap {
  id: string;
  label: string;
  time: number;
  after: string;
  name: string;
  line?: string;
  lines?: string[];
  action?: string;
  target?: number;
  was?: string;
  whole_hand?: boolean;
  drops_spill?: boolean;
  game?: number;
  seen?: string;
  terms?: string;
  /** It may be in the log. */
  tried?: boolean;
  refusal?: Refusal;
  dialog?: string;
  fields?: [string, string][];
}

interface Update {
  facts?: Copy;
  kept: number;
  rows: Row[];
}
