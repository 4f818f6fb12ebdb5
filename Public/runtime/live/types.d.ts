
export interface ConnectionOptions {
  /** Of the stream, asked for anew at each attempt. */
  address: () => string;
  /** `hello` gains `isNewSession`. A promise says that the event has been held back. */
  onEvent: (type: string, data: any) => unknown;
  /** The next `hello` ends it. */
  onOffline: (lastHeard: number | null, refusal: string) => void;
  /** The stream was redirected or forbidden, as by a proxy that wants a sign-in. */
  onTurnedAway?: () => void;
}
