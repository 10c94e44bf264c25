// The build writes `files.js`, with the address of each file of `contents.js` in the form that bundlers follow.

export function addressOf(name: string): URL;
