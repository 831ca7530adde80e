export interface Report {
  /** What it is, then a slash and its format or game where there are several: `board/avf`. */
  kind: string;
  counts: Record<string, number>;
  warnings: string[];
  errors: string[];
}

export interface Subject {
  path: string;
  isFolder: boolean;
  /** The start of a file as text, to tell formats apart by. Empty for a folder or a pipe. */
  head: string;
}

/** What `parea inspect` knows about one kind of file or folder. */
export interface Inspector {
  /** The report's kind when `inspect` throws. */
  kind: string;
  claims(subject: Subject): boolean;
  /** A `Failure` or a `Refusal` that it throws becomes the report's error. */
  inspect(path: string): Promise<Report>;
}
