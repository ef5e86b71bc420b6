// Reads a trace: each actor's events go to a reader of its own, and this joins them up.
import { baseName, clip, printable } from '../words/format';
import { ActorReader, type Shared } from './actor-reader';
import { ArrowFinder } from './arrows';
import type { EventOf, Header, TraceEvent } from './events';
import { tellApart } from './file-names';
import type { Actor, Recording } from './recording';
import { TestFinder } from './tests';

const LONGEST_NAME = 60;

/** A path's folders would fill the lane's label. */
const shortName = (name: string) =>
  printable(clip(name.split(' ').map(baseName).join(' '), LONGEST_NAME));

/** The workers of a test runner all run one script of its own, so the test file says more. */
function nameAfterTests(actors: Actor[]) {
  for (const actor of actors) {
    const files = new Set(actor.tests.map(({ file }) => file));
    if (actor.isRunner && files.size === 1) actor.name = shortName(baseName(actor.tests[0].file));
  }
}

function numberNamesakes(actors: Actor[]) {
  const namesakes = new Map<string, Actor[]>();
  for (const actor of actors) {
    if (!namesakes.has(actor.name)) namesakes.set(actor.name, []);
    namesakes.get(actor.name)!.push(actor);
  }
  for (const group of namesakes.values())
    if (group.length > 1) group.forEach((actor, index) => (actor.name += ` #${index + 1}`));
}

const hasProgramFiles = ({ files }: Actor) =>
  [...files.values()].some(({ text }) => text !== undefined);

/** A runner that runs the tests is not folded away, nor is one that runs a program without tests, as tsx does. */
function settleRunners(actors: Actor[]) {
  const hasTests = actors.some(({ tests }) => tests.length > 0);
  // No event introduces the first actor.
  actors[0].isRunner = !hasProgramFiles(actors[0]);
  for (const actor of actors)
    actor.isRunner &&= hasTests ? actor.tests.length === 0 : !hasProgramFiles(actor);
  // Something must be left to see.
  if (actors.every(({ isRunner }) => isRunner)) for (const actor of actors) actor.isRunner = false;
}

class Reader {
  private readonly made: Shared = {
    steps: [],
    callbacks: [],
    output: [],
    departures: [],
    errors: [],
  };
  private readonly stepOfEvent = [0];
  private readonly readers = new Map<number, ActorReader>();
  private readonly arrows = new ArrowFinder();
  private readonly tests = new TestFinder();
  private mayLackOutput = false;

  /** Messages are left out unless it `isTree`, as they would lead from a lane to itself. */
  constructor(
    private readonly header: Header,
    private readonly isTree: boolean,
  ) {
    const name = shortName(header.args?.join(' ') || 'rondo');
    const identity = { id: 0, parent: undefined, kind: 'process', name, isRunner: false } as const;
    this.readers.set(0, new ActorReader(this.made, identity, { t: 0, e: 'start' }));
  }

  private introduce(event: EventOf<'actor'>) {
    const { actor: id, kind, name, isRunner = false } = event;
    const parent = this.readers.get(event.parent) ?? this.readers.get(0)!;
    const identity = { id, parent: parent.actor, kind, name: shortName(name) || kind, isRunner };
    const reader = new ActorReader(this.made, identity, event);
    this.readers.set(id, reader);
    this.arrows.start(
      Math.min(parent.stepOfItem(event.source) ?? Infinity, parent.now),
      reader.now,
    );
  }

  read(event: TraceEvent) {
    if (event.e === 'actor') this.introduce(event);
    // rondo has checked that the actor was introduced.
    const reader = this.readers.get(event.actor ?? 0)!;
    if (event.e === 'unrecorded-output') {
      this.mayLackOutput = true;
    } else if (event.e !== 'send' && event.e !== 'receive') {
      reader.read(event);
    } else if (this.isTree) {
      reader.read(event);
      this.arrows[event.e](event.message, reader.now);
    }
    if (event.e === 'test') this.tests.read(event, reader.actor, reader.now);
    for (let left = event.e === 'fold' ? event.events : 1; left > 0; left--)
      this.stepOfEvent.push(reader.now);
  }

  finish(): Recording {
    const { loop = 'node', args = [], calls = false } = this.header;
    const actors = [...this.readers.values()].map((reader) => reader.finish());
    const tests = this.tests.finish();
    tellApart(actors.flatMap(({ files }) => [...files.values()]));
    nameAfterTests(actors);
    numberNamesakes(actors);
    settleRunners(actors);
    const { made, stepOfEvent, mayLackOutput } = this;
    const arrows = this.arrows.finish();
    return { loop, args, calls, ...made, stepOfEvent, mayLackOutput, actors, tests, ...arrows };
  }
}

/** `jsonl` is what rondo wrote into the page, having checked it. */
export function readTrace(jsonl: string): Recording {
  const [header, ...lines] = jsonl.trim().split('\n');
  const events = lines.map((line): TraceEvent => JSON.parse(line));
  const reader = new Reader(
    JSON.parse(header),
    events.some(({ e }) => e === 'actor'),
  );
  for (const event of events) reader.read(event);
  return reader.finish();
}
