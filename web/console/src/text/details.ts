// The server words its details in English. One that is not listed here is shown as it came.
const phrases: [RegExp, string][] = [
  [/must be from (\S+) to ([\d.]*\d)/, '须在 $1 到 $2 之间'],
  [/must be at most (\d+) characters/, '不能超过 $1 个字符'],
  [/This cell must not be blank/, '此单元格不能为空'],
  [/must not be blank|is required/, '不能为空'],
  [/must be after/, '须晚于'],
  [/must not be negative/, '不能为负数'],
  [/must be a whole number|must be an integer$/, '须为整数'],
  [/must be a number from 0 to 1 .*/, '须为 0 到 1 之间的数，最多 6 位小数：0.8 即八折'],
  [/must be an ISO 4217 code.*/, '须为大写的 ISO 4217 代码，如 CNY'],
  [/must say why, in at most (\d+) characters/, '须说明原因，不超过 $1 个字符'],
  [/must be yes or no/, '须为“是”或“否”'],
  [/must not hold line breaks.*/, '不能包含换行或控制字符'],
  [/must be the share that is paid.*/, '须为实付比例，如 0.8、80% 或 8折'],
  [/must start with/, '须以下列之一开头：'],
  [/is not a number/, '不是数字'],
  [/is too large/, '数值过大'],
  [/has more than (\d+) decimals/, '小数超过 $1 位'],
  [/is not in the activity's currency, /, '不是活动的币种 '],
  [/is ambiguous: write none.*/, '含义不明：不限购请填“不限”'],
  [/is ambiguous, as .* write (\S+), or at most (\d+) decimals/, '分不清千位与小数：请写作 $1，或最多保留 $2 位小数'],
  [/is ambiguous, as .* write (\S+) or (\S+)/, '分不清千位与小数：请写作 $1 或 $2'],
  [/was damaged: .* into a date.*/, '已被表格软件转成日期。请将该列设为文本后重新输入'],
  [/was damaged: .*/, '已被表格软件转成近似数。请将该列设为文本后重新输入'],
  [/would put a session outside its activity's times/, '会使场次超出活动的时间范围'],
  [/has (\S+), which is outside the activity's times/, '$1 不在活动的时间范围内'],
  [/This SKU is on both row (\d+) and row (\d+)/, '第 $1 行与第 $2 行的商品编码重复'],
  [/The session has this SKU with spaces.*/, '本场次已有首尾带空格的同名编码，表格无法区分。请手动修改该商品'],
  [/is a formula's error.*/, '是公式的错误值，请先修正公式'],
  [/The sheet needs this column to add the product of row (\d+)/, '新增第 $1 行的商品需要此列'],
  [/A sale price, or a price rate, is needed/, '请填写秒杀价或折扣'],
  [/This disagrees with the sale price.*/, '与秒杀价不一致，请只填其一'],
  [/The session has opened, so a sheet.*/, '场次已开始，不能用表格修改库存。请使用补货，或删去此列'],
  [/Two columns give (\S+): keep one/, '有两列都是 $1，请只保留一列'],
  [/No header row was found.*/, '未找到表头。需要商品编码，以及商品名称、原价、秒杀价、库存等列'],
  [/This row has more cells.*/, '此行的单元格多于表头，是否有含分隔符的内容未加引号？'],
  [/A quotation mark opens.*/, '此处的引号没有在单元格末尾闭合。请删去它，或给整格加引号并双写其中的引号'],
  [
    /The note in this header.* major units of (\w+)/,
    '表头的备注可能改变数值的含义。请删去备注，并以 $1 的主单位填写价格',
  ],
  [/The note in this header.* single units/, '表头的备注可能改变数值的含义。请删去备注，并按件填写'],
  [/The note in this header.*/, '表头的备注可能改变数值的含义。请删去备注，并填写实付比例'],
  [/has other decimals, .*/, '的小数位数不同，会改变所有价格。请先删除商品，或新建活动'],
  [/There are no rows under the header/, '表头下没有数据'],
  [/A sheet may have at most (\d+) rows/, '表格最多 $1 行'],
  [/The price is zero/, '价格为零'],
  [/The price is above the original/, '价格高于原价'],
  [/The price is under .*: (.*) of the original/, '价格低于活动的价格下限（原价的 $1）'],
];

export function detailInChinese(detail: string): string {
  const [complaint = '', unknownHeaders] = detail.split(' These headers are not known: ');
  const phrase = phrases.find(([pattern]) => pattern.test(complaint));
  if (!phrase) return detail;
  const sentences = [complaint.replace(...phrase), ...(unknownHeaders ? [`无法识别的表头：${unknownHeaders}`] : [])];
  return sentences.map((sentence) => sentence.replace(/\.$/, '')).join('。');
}
