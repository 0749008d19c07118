/** Types for `make lint` and for editors. No page loads this file. */

import type { paths } from "../../.types/api";

/** `Schema.Frame` and the like: every schema of the OpenAPI document, by its name. */
export * from "../../.types/api";
export as namespace Schema;

type Segment<Text> = Text extends `{${string}}` ? string : Text;
type Segments<Path> = Path extends `${infer First}/${infer Rest}`
  ? [Segment<First>, ...Segments<Rest>]
  : [Segment<Path>];
type Operation<Method extends string, Path> = {
  [Route in keyof paths]: Segments<`/api/v1${Path & string}`> extends Segments<Route>
    ? paths[Route][Lowercase<Method> & keyof paths[Route]]
    : never;
}[keyof paths];
type Json<Operation> = Operation extends { responses: infer Responses }
  ? Responses[keyof Responses & (200 | 201)] extends { content: { "application/json": infer Body } }
    ? Body
    : never
  : never;

declare global {
  /** What the API answers at a path. If there is no such route it is `never`, which has no fields. */
  type Answer<Method extends string, Base extends string, Path extends string> = string extends Path
    ? // biome-ignore lint/suspicious/noExplicitAny: a path that is worked out at run time could be any route.
      any
    : Json<Operation<Method, `${Base}${Path}`>>;

  type RecordApi = import("./shell/api.js").Api<`/records/${string}`>;
  type LessonApi = import("./shell/api.js").Api<`/lessons/${string}`>;
  type EventApi = import("./shell/api.js").Api<`/events/${string}`>;
  type EventContext = import("./events/context.js").EventContext;
  type RecordContext = { record: Schema.RecordDetail; api: RecordApi };
  type ProofContext = RecordContext & {
    proof: Schema.Proof;
    write(path: string, body?: object): Promise<void>;
  };

  /** What a record has wherever it is shown: on its own pages, in a list or in a lesson. */
  type AnyRecord = Pick<Schema.Heading, "game" | "game_title" | "title" | "seats">;
  type Rules = Schema.GameDetail["rules"];
  /** `changed` is added by the timeline, and `keptAt` by the play page. */
  type Frame = Schema.Frame & { changed?: string[]; note?: string; keptAt?: number };

  type Draw = (
    svg: SVGSVGElement,
    shown: { record: Schema.Heading; frame: Frame; viewpoint: string; narrow: boolean },
  ) => { width: number; height: number };

  type BoardView = import("./replay/board-view.js").BoardView;
  type Replay = import("./replay/replay.js").Replay;
  type Timeline = import("./replay/timeline.js").Timeline;
  type LessonEditor = import("./teaching/editor.js").LessonEditor;
  type Dock = import("./play/dock.js").Dock;

  /** Our own events are all custom ones. */
  interface Event {
    readonly detail?: CustomEvent["detail"];
  }
  /** For the service worker, since one program cannot have both a worker's globals and a page's. */
  function skipWaiting(): Promise<void>;
  interface WindowEventMap {
    fetch: Event & { request: Request; respondWith(response: Promise<Response>): void };
  }
}
