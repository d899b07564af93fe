// Seeded text that reads like a tracker's: a few common words, and a long tail of rare ones.
const words = (text: string): string[] => text.trim().split(/\s+/);

const VERBS =
  words(`add cache check export fix hide import index limit log merge migrate page parse queue refresh remove
  rename retry round schedule search show sign sort split stream sync translate validate`);
const NOUNS =
  words(`account address archive attachment audit avatar balance banner basket billing bookmark budget calendar
  catalogue channel chart checkout comment contact coupon currency customer dashboard delivery device discount draft
  email estimate export filter folder form gallery holiday inbox inventory invitation invoice label language ledger
  licence locale login meeting message notice order parcel password payment permission photo playlist preview price
  profile project quota receipt refund reminder report review role route schedule session shipment signature stock
  subscription supplier survey tax template thumbnail ticket timeline timezone token upload voucher wallet warehouse
  webhook widget`);
const QUALITIES = words(`archived blank cancelled duplicate expired foreign hidden large late missing monthly nested
  offline overdue partial pending private recent shared stale unpaid unread`);
const CHINESE = ['导出发票时金额错误', '登录页面加载太慢', '购物车支持优惠券', '订单列表需要分页'];
const JAPANESE = ['請求書の検索を速くする', 'パスワードの再設定メール', 'カレンダーの祝日表示'];

export class Writer {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % limit;
  }

  pick<Value>(values: readonly Value[]): Value {
    return values[this.below(values.length)]!;
  }

  noun(): string {
    return this.pick(NOUNS);
  }

  private thing(): string {
    return `${this.pick(QUALITIES)} ${this.noun()}`;
  }

  private identifier(): string {
    return `${this.pick(VERBS)}${this.noun().replace(/^./, (letter) => letter.toUpperCase())}`;
  }

  title(): string {
    if (this.below(50) === 0) return this.pick([...CHINESE, ...JAPANESE]);
    const title = `${this.pick(VERBS)} the ${this.thing()} in the ${this.noun()} ${this.noun()}`;
    return title.replace(/^./, (letter) => letter.toUpperCase());
  }

  sentence(): string {
    return this.pick([
      () => `When the ${this.thing()} is opened, the ${this.noun()} shows an old ${this.noun()}.`,
      () => `People ask us to ${this.pick(VERBS)} each ${this.thing()} before the ${this.noun()} closes.`,
      () => `Today \`${this.identifier()}\` takes ${this.below(900)} ms for one ${this.thing()}.`,
      () => `The ${this.noun()} must not ${this.pick(VERBS)} a ${this.thing()} twice.`,
      () => `See src/${this.noun()}/${this.identifier()}.ts, which also handles the ${this.thing()}.`,
      () => `Support had ${this.below(40) + 2} reports about the ${this.thing()} since version 4.${this.below(30)}.`,
    ])();
  }

  sentences(count: number): string[] {
    return Array.from({ length: count }, () => this.sentence());
  }

  paragraph(count: number): string {
    return this.sentences(count).join(' ');
  }

  question(): string {
    return `Should we ${this.pick(VERBS)} the ${this.thing()} for every ${this.noun()}?`;
  }
}
