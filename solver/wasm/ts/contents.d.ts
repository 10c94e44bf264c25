// The build writes `contents.js`, which lists the large files of the package. All of them are gzipped.

export interface Shipped {
  name: string;
  /** Where in the opening book it starts. */
  at?: number;
  isCrab?: boolean;
}
export const MODULE: Shipped;
export const BOOK_BYTES: number;
/** Each is needed for positions of `firstPly` discs and more. */
export const PIECES: (Shipped & { firstPly: number })[];
export const CRAB: Shipped;
