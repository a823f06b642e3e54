export type Progress =
  /** Formatted diagnostics that do not stop the command. */
  | { readonly kind: 'warnings'; readonly text: string }
  | { readonly kind: 'waiting'; readonly message: string }
  | { readonly kind: 'sql'; readonly sql: string }
  | { readonly kind: 'statements'; readonly done: number; readonly sent: number }
  | { readonly kind: 'finished' };

export interface SessionOptions {
  /** The directory that contains `lakegate.yml`. The default is the working directory. */
  readonly project?: string;
  /** A target of the project, or `demo`. */
  readonly target?: string;
  /** The time that windows count back from. The default is now. */
  readonly asOf?: string | Date;
  readonly vars?: Readonly<Record<string, string>>;
  /** Id globs, `label:NAME` and `owner:NAME`. */
  readonly select?: readonly string[];
  readonly exclude?: readonly string[];
  /** If true, a selector that matches no check is a warning, and an empty selection is not an error. */
  readonly allowEmpty?: boolean;
  /** Also rejects the checks whose rows will have expired by this date. */
  readonly rerunOn?: string | Date;
  /** If true, people are shown by name, and if false by pseudonym. The default depends on the command. */
  readonly showIdentities?: boolean;
  /** If true, every command that reads data masks identities by default. The CLI sets it if `CI` is not empty. */
  readonly ci?: boolean;
  /** Where credentials and `LAKEGATE_HASH_KEY` are read from. The default is `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Allows a login through the browser. */
  readonly interactive?: boolean;
  /** Cancels running statements. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}
