/** What passes between an engine and its worker. */

/** The methods of the core's `Engine`. */
export type Method =
  | "configure"
  | "newGame"
  | "play"
  | "analyse"
  | "review"
  | "annotate"
  | "board"
  | "useTables"
  | "usePacks"
  | "describePack";

/** The core gets a name for each pack, by which it can open it. */
export type Argument = string | Blob | Uint8Array | Blob[];

export interface Request<Token> {
  method: Method;
  args: Argument[];
  /** Where the worker sees a stop; `null` if one has come already. */
  stopToken: Token | null;
  /** What the worker lacked when it first had this request, as their modules hold it. */
  assets?: Record<string, string>;
}

/** Any number of events and warnings, and then an answer, a refusal, a failure, or the names of the assets that it lacks. */
export type Reply =
  | { kind: "event" | "warning" | "refusal" | "failure" | "lack"; text: string }
  | { kind: "answer"; text: string | void };

/** A flag that a worker can read without returning to its event loop. */
export interface StopFlag {
  token: unknown;
  /** It also frees the flag. */
  raise(): void;
}

/** A worker, as its engine sees it. */
export interface Thread {
  post(request: Request<unknown>): void;
  newStopFlag(): StopFlag;
  /** Says whether a reply is awaited, and so whether the program must go on running. */
  setBusy?(isBusy: boolean): void;
  terminate(): void;
}

export type StartThread = (onReply: (reply: Reply) => void, onCrash: (error: Error) => void) => Thread;
