// The part of saxen, which has no types of its own, that workbook.ts uses.
declare module 'saxen' {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      event: 'openTag',
      handle: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): void;
    on(event: 'text', handle: (text: string, decode: Decode) => void): void;
    on(event: 'closeTag' | 'cdata', handle: (text: string) => void): void;
    write(xml: string): void;
    end(): void;
  }
}
