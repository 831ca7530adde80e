export interface Report {
  /** What it is, then a slash and its format or game where there are several: `board/avf`. */
  kind: string;
  counts: Record<string, number>;
  /** How it was understood, where a reader has to choose. Nothing in them is wrong. */
  notes?: string[];
  warnings: string[];
  errors: string[];
}

export interface Subject {
  path: string;
  isFolder: boolean;
  /** The start of a file as text, to tell formats apart by. Empty for a folder or a pipe. */
  head: string;
}

export interface Surroundings {
  /** Of the games that a host would offer here. */
  gameIds: () => Promise<string[]>;
}

export interface ConvertFlags {
  force?: boolean;
  size?: number;
}

/** What `parea inspect` knows about one kind of file or folder. */
export interface Inspector {
  /** The report's kind when `inspect` throws. */
  kind: string;
  /** It is asked only after all the others, since it claims nearly anything. */
  isLastResort?: boolean;
  claims(subject: Subject): boolean;
  /** A `Failure` or a `Refusal` that it throws becomes the report's error. */
  inspect(path: string, around: Surroundings): Promise<Report>;
  /** For `parea convert`. */
  convert?(from: string, to: string, flags: ConvertFlags): Promise<void>;
}
