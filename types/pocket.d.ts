// The messages that pass between the service worker, the top page and the worker that runs Flask.

/** A request for the app, in a shape that can be posted to a worker. */
interface AppRequest {
  method: string;
  url: string;
  headers: [name: string, value: string][];
  body: ArrayBuffer;
}

/** Flask's answer to an `AppRequest`. */
interface AppResponse {
  status: number;
  headers: [name: string, value: string][];
  body: Uint8Array<ArrayBuffer>;
}

/** Asks the worker whether every game is over or not begun, so that a new release may start. */
interface BetweenGamesQuestion {
  betweenGames: true;
}

/** Sends the worker a message, and waits for the reply. */
type AskWorker = <Message extends AppRequest | BetweenGamesQuestion>(
  message: Message,
) => Promise<Message extends AppRequest ? AppResponse : boolean>;
