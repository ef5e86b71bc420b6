// Sentences about exceptions, folded repeats, and runs that end badly.
import { say } from './phrase';

export const englishFailures = {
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

export const japaneseFailures: typeof englishFailures = {
  throws: (message) => say`この文が例外を投げます: ${message}`,
  throwsWithin: (message) => say`この文は途中で例外が起きたため、最後まで進めません: ${message}`,
  awaitThrows: (message) =>
    say`待っていた Promise が拒否されたので、await が例外を投げます: ${message}`,
  unwinds: (name) => say`${name} は例外をキャッチしないので、結果を返さずにスタックから外れます。`,
  rejects: (name) =>
    say`${name} は async 関数なので、例外はここで止まり、${'その Promise を拒否'}します。`,
  reactionRejects: (name) =>
    say`${name} は例外をキャッチしないので、チェーンの${'次の Promise が拒否'}されます。`,
  catches: (name) => say`${name} の ${'catch'} が例外を受け止め、実行が続きます。`,
  reports: (message) => say`ランタイムがエラーを表示します: ${message}`,
  exits: (status, message) =>
    say`待っているものがあっても、エラーによりステータス ${status} で終了します: ${message}`,

  skip: () => say`同じコードの繰り返しなので、次の新しい文までは省略します。`,
  childPrints: () => say`子プロセスが、引き継いだ出力にこれを書き込みました。`,
  fold: (count) =>
    say`これまでと同じようなコールバックが、さらに ${count} 回実行されます。このステップにまとめてあります。`,
  starves: (detail) =>
    say`${'ジョブが次々にジョブを積む'}ためループが先へ進めないまま、制限時間（${detail}）になりました。`,

  opening: {
    error: (message) => say`この実行は ${message} で終わります。`,
    status: (status) => say`この実行はステータス ${status} で失敗します。`,
    timeout: (detail) => say`この実行は${`制限時間（${detail}）`}で止められました。`,
    stopped: (detail) => say`この実行は ${detail} で止まりました。`,
    keys: () => say`${'End'} でその場所へ、${'Space'} で最初から再生します。`,
  },
};
