// What a file's name says that it holds. The rows of a bare log and of a row of mines look alike.

export const FINDS_WORD =
  /^(mines|finds|findings|found|picks|targets|detections|results?|anomalies|hazards|міни|мін|знахідки|знайден[іо]|цілі|виявлення|виявлен[іо]|результати?|аномалії)$/;

const wordsOf = (filename: string): string[] =>
  filename
    .normalize()
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

export function namesTrack(filename: string): boolean {
  return wordsOf(filename).some((word) => word === 'track' || word === 'трек');
}

export function namesFinds(filename: string): boolean {
  return !namesTrack(filename) && wordsOf(filename).some((word) => FINDS_WORD.test(word));
}
