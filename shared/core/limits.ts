const KB = 1024;

/** The largest file that is read or taken in: a board, a pack's, one of a content tree, an upload. */
export const MOST_FILE_MB = 20;
export const MOST_FILE_BYTES = MOST_FILE_MB * KB * KB;

/** The default limits. docs/protocol.md lists them for users. */
export const LIMITS = {
  seats: 32,
  /** Seat numbers in one match, counting players who have left it. */
  seatNumbers: 96,
  spectators: 2000,
  /** Of those, how many can have a name, see cursors and hear of each move at once. The rest are a crowd. */
  closeSpectators: 200,
  nameCharacters: 32,
  chatCharacters: 500,
  chatLinesKept: 50,
  socketMessageBytes: 16 * KB,
  jsonBodyBytes: 256 * KB,
  uploadBytes: MOST_FILE_BYTES,
  unpackedBytes: 200 * KB * KB,
  actionsPerSecond: 60,
  actionBurst: 120,
  newMatchesPerMinute: 120,
  /** Journal entries that one address can have copied, for rooms that go on from a replay. */
  copiedEntriesPerMinute: 50_000,
  /** Enough for a classroom at one address, in which everybody mistypes. */
  wrongCodesPerMinute: 240,
  /** New seats and connections from one address. */
  joinsPerMinute: 1200,
  /** Passwords checked or set from one address. Each takes a thread some tens of milliseconds. */
  passwordsPerMinute: 120,
  /** Requests for accounts, profiles, leaderboards and quick match from one address. */
  playerRequestsPerMinute: 6000,
  /** Of the time of the thread that runs the rooms, for one address's requests. Past it they wait. */
  addressSharePercent: 15,
  /** The same for one room's commands and messages, while other rooms are in play. */
  roomSharePercent: 25,
  /** While the thread that runs the rooms is busier than this, no new real-time match starts. */
  realtimeBusyPercent: 70,
  /** One call of a game's rules, and one job or bot on a worker thread. Past these they count as endless. */
  rulesMs: 3000,
  jobMs: 30_000,
  /** What a Studio draft can take between two saves. */
  draftBytes: 64 * KB * KB,
  draftValues: 150_000,
  journalEntries: 500_000,
  /** Between two checkpoints, in a game that has a `stateVersion`. */
  checkpointEntries: 1000,
  storedBytes: 10 * KB * KB * KB,
  unsentBytes: KB * KB,
};

export type Limits = typeof LIMITS;
