import type { failuresEnglish } from './failures-english';
import { sayTight as say } from './phrase';

export const failuresJapanese: typeof failuresEnglish = {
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
