// Sentences about exceptions, folded repeats, and runs that end badly.
import { say } from './phrase';

export const failuresEnglish = {
  throws: (message: string) => say`This statement throws ${message}`,
  throwsWithin: (message: string) =>
    say`The statement cannot finish, as something in it throws ${message}`,
  awaitThrows: (message: string) =>
    say`The awaited promise was rejected, so await throws ${message}`,
  unwinds: (name: string) =>
    say`${name} does not catch the exception, so it leaves the stack with no result.`,
  rejects: (name: string) =>
    say`${name} is async, so the exception stops there and ${'rejects its promise'}.`,
  reactionRejects: (name: string) =>
    say`${name} does not catch the exception, which ${'rejects the next promise'} of the chain.`,
  catches: (name: string) =>
    say`A ${'catch'} in ${name} takes the exception, and the code goes on.`,
  reports: (message: string) => say`The runtime prints the error: ${message}`,
  exits: (status: number, message: string) =>
    say`The error ends the program with status ${status}, whatever still waits: ${message}`,

  skip: () =>
    say`This code repeats, so its further rounds are folded away, up to the next new statement.`,
  childPrints: () => say`A child process has printed this, on the output that it inherited.`,
  fold: (count: string) =>
    say`${count} more callbacks run, each just like earlier ones. They are folded into this step.`,
  starves: (detail: string) =>
    say`The time allowed ran out (${detail}) while ${'jobs kept queueing jobs'}, so the loop could not go on.`,

  opening: {
    error: (message: string) => say`This run ends in ${message}. `,
    status: (status: number) => say`This run fails with status ${status}. `,
    timeout: (detail: string) => say`This run was stopped at its ${`time-out of ${detail}`}. `,
    stopped: (detail: string) => say`This run was stopped by ${detail}. `,
    keys: () => say`Press ${'End'} to see where, or ${'Space'} to play it from the start.`,
  },
};
