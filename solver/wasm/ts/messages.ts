// What passes between a runner and its worker. Each order gets one report, in turn.

/** A part of the opening book, from its byte `at`; without that, the whole book of hard positions. */
export interface Piece {
  at?: number;
  /** It is Connect Crab's opening table instead. */
  isCrab?: boolean;
  bytes: Uint8Array;
}

export interface Setup {
  module: WebAssembly.Module;
  /** The bytes of each Connect Four table. */
  memory: number;
  /** The longest search. */
  seconds: number;
  bookBytes: number;
  pieces: Piece[];
}

/** A worker's first order has a `setup`. */
export type Order = Task & { setup?: Setup };
export type Task = { url: string; body?: string } | { piece: Piece };

/** As from a server. `url` is where any redirects ended. */
export interface Reply {
  url: string;
  status: number;
  text: string;
}

export type Report =
  | { reply: Reply }
  /** What is wrong with a piece, if anything. */
  | { damage: string | undefined }
  /** The worker is of no more use. */
  | { crash: string; isOutOfMemory: boolean };
