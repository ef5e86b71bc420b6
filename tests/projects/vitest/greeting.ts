import { now } from './clock';

export enum Tone {
  Plain = '.',
  Loud = '!',
}

export async function greet(name: string, tone: Tone): Promise<string> {
  await new Promise((resolve) => setTimeout(resolve, 60_000));
  return `Hello, ${name}${tone} It is ${now()}.`;
}
