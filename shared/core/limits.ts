const KB = 1024;

/** The largest file that is read or taken in: a board, a pack's, one of a content tree, an upload. */
export const MOST_FILE_MB = 20;
/** `MOST_FILE_MB`, in bytes. */
export const MOST_FILE_BYTES = MOST_FILE_MB * KB * KB;

/** A server's default limits. */
export const LIMITS = {
  /** Players in a room, and walkers in a scene of the Commons. */
  seats: 32,
  /** Players in one match, counting those who have left it. */
  seatNumbers: 96,
  /** Spectators of a room. */
  spectators: 2000,
  /** Of those, how many can have a name and see cursors. The rest get moves in batches, up to half a second late. */
  closeSpectators: 200,
  /** A name, in characters as a reader counts them. */
  nameCharacters: 32,
  /** A line of chat, counted likewise. */
  chatCharacters: 500,
  /** The lines of chat that a room keeps. */
  chatLinesKept: 50,
  /** One message on a socket. */
  socketMessageBytes: 16 * KB,
  /** The JSON body of a request. */
  jsonBodyBytes: 256 * KB,
  /** An uploaded file. */
  uploadBytes: MOST_FILE_BYTES,
  /** An uploaded archive, once it is unpacked. */
  unpackedBytes: 200 * KB * KB,
  /** One seat's actions, in the long run. */
  actionsPerSecond: 60,
  /** One seat's actions at once. */
  actionBurst: 120,
  /** New matches from one address. Its changes of config and its quick match tickets have this limit too. */
  newMatchesPerMinute: 120,
  /** Entries that one address can have copied, for rooms that go on from a replay. One copy may be longer. */
  copiedEntriesPerMinute: 50_000,
  /** Wrong codes from one address: enough for a classroom in which everybody mistypes. */
  wrongCodesPerMinute: 240,
  /** New seats and connections from one address. */
  joinsPerMinute: 1200,
  /** Passwords checked or set from one address. Each takes a thread some tens of milliseconds. */
  passwordsPerMinute: 120,
  /** Requests for accounts, profiles, leaderboards and quick match from one address. */
  playerRequestsPerMinute: 6000,
  /** The share of the time of the rooms' thread for one address's requests. Past it they wait. */
  addressSharePercent: 15,
  /** The same for one room's commands and messages, while other rooms are in play. */
  roomSharePercent: 25,
  /** How busy the rooms' thread may be for a real-time match to start. */
  realtimeBusyPercent: 70,
  /** One call of a game's rules. Past it they count as endless. */
  rulesMs: 3000,
  /** The same for one job or bot on a worker thread. */
  jobMs: 30_000,
  /** The edits that a Studio draft takes between two saves. */
  draftBytes: 64 * KB * KB,
  /** The values in those edits. */
  draftValues: 150_000,
  /** One match's journal. */
  journalEntries: 500_000,
  /** Entries between two checkpoints, in a game that has a `stateVersion`. */
  checkpointEntries: 1000,
  /** All stored data. Past it there are no new matches. */
  storedBytes: 10 * KB * KB * KB,
  /** Data that waits to be sent to one client. Past it the client is dropped, and resumes. */
  unsentBytes: KB * KB,
};

export type Limits = typeof LIMITS;
