# The words for each code of kb/errors.py. Names in braces are the error's values, in Python's format syntax.

# Any input
other:
  en: '{message}'
  zh: '{message}'
at:
  en: '{place}: {reason}'
  zh: '{place}：{reason}'
line:
  en: line {number}
  zh: 第 {number} 行
on-line:
  en: '{reason} (line {number})'
  zh: '{reason}（第 {number} 行）'
both:
  en: '{first} {second}'
  zh: '{first}{second}'

# The types of pydantic's errors
missing:
  en: is still empty
  zh: 尚未填写
extra_forbidden:
  en: there is no such field
  zh: 没有这个字段
string_type:
  en: must be text, in quotes
  zh: 必须是文字，请加引号
string_unicode:
  en: must be valid text
  zh: 必须是有效的文字
string_too_long:
  en: must be at most {max_length:,} characters
  zh: 最多 {max_length:,} 个字符
string_too_short:
  en: must be at least {min_length:,} characters
  zh: 至少 {min_length:,} 个字符
string_pattern_mismatch:
  en: must match the pattern {pattern}
  zh: 必须符合格式 {pattern}
pattern ^[a-z0-9]+(-[a-z0-9]+)*$:
  en: must have only small letters, digits and single dashes
  zh: 只能使用小写字母、数字和单个连字符
pattern ^--[a-z0-9][a-z0-9-]*$:
  en: must be a flag's long name, like --enforce-eager
  zh: 必须是参数的长名称，例如 --enforce-eager
too_long:
  en: must have at most {max_length:,} items
  zh: 最多 {max_length:,} 项
too_short:
  en: must have at least {min_length:,} items
  zh: 至少 {min_length:,} 项
float_type:
  en: must be a number
  zh: 必须是数字
float_parsing:
  en: must be a number
  zh: 必须是数字
not-a-number:
  en: must be a number
  zh: 必须是数字
finite_number:
  en: must be a finite number
  zh: 必须是有限的数字
int_type:
  en: must be a whole number
  zh: 必须是整数
int_parsing:
  en: must be a whole number
  zh: 必须是整数
int_from_float:
  en: must be a whole number
  zh: 必须是整数
bool_type:
  en: must be true or false
  zh: 必须是 true 或 false
bool_parsing:
  en: must be true or false
  zh: 必须是 true 或 false
greater_than:
  en: must be greater than {gt:,}
  zh: 必须大于 {gt:,}
greater_than_equal:
  en: must be at least {ge:,}
  zh: 不能小于 {ge:,}
less_than:
  en: must be less than {lt:,}
  zh: 必须小于 {lt:,}
less_than_equal:
  en: must be at most {le:,}
  zh: 不能大于 {le:,}
tuple_type:
  en: must be a list
  zh: 必须是列表
list_type:
  en: must be a list
  zh: 必须是列表
dict_type:
  en: must be a dictionary of names and values
  zh: 必须是由名称和值组成的字典
model_type:
  en: must be a dictionary of names and values
  zh: 必须是由名称和值组成的字典
invalid_key:
  en: a key must be text
  zh: 键必须是文字
invalid-json-value:
  en: must be text, a number, a list or a dictionary; put a date in quotes
  zh: 必须是文字、数字、列表或字典；日期请加引号

# A case
too-many-answers:
  en: a case holds at most {limit} answers. Change an earlier one, or take one back
  zh: 一个案例最多保存 {limit} 个回答。请修改或撤回之前的回答
impossible:
  en: '{value} cannot be right, because the most is {most}. We did not use it. Please check the figure'
  zh: '{value} 不可能，最多只有 {most}。我们没有采用，请核对这个数字'
more-than-the-card:
  en: '{value} cannot be right, because your GPU has {most}. We did not use it. Please check the unit, the GPU and the number of GPUs'
  zh: '{value} 不可能，你的显卡只有 {most}。我们没有采用，请核对单位、显卡型号和显卡数量'
negative:
  en: must not be negative
  zh: 不能是负数
not-yes-or-no:
  en: must be yes or no
  zh: 必须是“是”或“否”
not-a-choice:
  en: must be one of {choices}
  zh: 必须是以下之一：{choices}
input-too-large:
  en: The input is larger than the limit of {limit} MB. Of a long log, keep the start and the last few minutes.
  zh: 输入超过了 {limit} MB 的上限。日志很长时，请只保留开头和最后几分钟。
request-too-large:
  en: The request is larger than the limit of {limit} MB.
  zh: 请求超过了 {limit} MB 的上限。
too-many-lines:
  en: The input is longer than the limit of {limit:,} lines. Of a long log, keep the start and the last few minutes.
  zh: 输入超过了 {limit:,} 行的上限。日志很长时，请只保留开头和最后几分钟。
json-too-deep:
  en: The JSON is nested deeper than the limit of {limit} levels.
  zh: JSON 的嵌套超过了 {limit} 层的上限。
json-too-many-values:
  en: The JSON has more than the limit of {limit:,} values.
  zh: JSON 中的值超过了 {limit:,} 个的上限。
binary:
  en: This is a binary file, not text. Paste the text itself, or save it as a text file.
  zh: 这是二进制文件，不是文本。请直接粘贴文字，或另存为文本文件。
empty-file:
  en: The file is empty.
  zh: 文件是空的。
not-an-object:
  en: 'A case must be a JSON object, such as {{"description": "..."}}.'
  zh: '案例必须是 JSON 对象，例如 {{"description": "..."}}。'
list-of-cases:
  en: This is a list of cases. Give one case, or a .jsonl file with one case a line.
  zh: 这是多个案例的列表。请只给一个案例，或使用每行一个案例的 .jsonl 文件。
bad-json:
  en: 'Not valid JSON at line {line}, column {column}: {message}.'
  zh: JSON 在第 {line} 行第 {column} 列有误。请检查那里的引号、逗号和括号。
several-cases:
  en: Several cases need a .jsonl file.
  zh: 多个案例请使用 .jsonl 文件。
too-many-digits:
  en: 'Not valid JSON: a number has too many digits.'
  zh: JSON 有误：某个数字的位数太多。
two-reports:
  en: A case takes one agent's report. `tpsdoctor compare` takes two.
  zh: 一个案例只能有一份 agent 报告。比较两份请用 `tpsdoctor compare`。
not-a-key:
  en: '"{field}" is not a key of a case.'
  zh: “{field}”不是案例的字段。
nearest-key:
  en: Did you mean "{name}"?
  zh: 你想写的是“{name}”吗？
valid-keys:
  en: 'These are valid: {keys}.'
  zh: 可用的有：{keys}。
field-not-an-object:
  en: '"{field}" must be a JSON object.'
  zh: “{field}”必须是 JSON 对象。
bad-field:
  en: '"{field}" {reason}.'
  zh: “{field}”：{reason}。

# The command line
cannot-read:
  en: 'The file cannot be read: {message}.'
  zh: 无法读取文件：{message}。
no-such-file:
  en: No such file or directory.
  zh: 没有这个文件。
pipe-a-sentence:
  en: 'To diagnose a sentence: echo "..." | tpsdoctor diagnose -'
  zh: 要诊断一句话，请用：echo "..." | tpsdoctor diagnose -
write-a-sentence:
  en: 'One word is taken for the name of a file. To add words of your own, put two or more in quotes: "my GPU is an L40S"'
  zh: 单个词会被当作文件名。要补充说明，请写成一句话并加上引号："我的显卡是 L40S"
quote-a-sentence:
  en: If this is a sentence, put it in quotes.
  zh: 如果这是一句话，请加上引号。
batch-with-others:
  en: '{file} is a batch of cases, so it cannot be combined with other kinds of file'
  zh: '{file} 是一批案例，不能与其他类型的文件一起使用'
case-field:
  en: '{file}, case {number}: {field}'
  zh: '{file} 的第 {number} 个案例：{field}'
no-case-in:
  en: there is no case in {files}
  zh: '{files} 中没有案例'
not-a-report:
  en: This is not an agent's report. `tpsdoctor check --save FILE` writes one.
  zh: 这不是 agent 报告。可以用 `tpsdoctor check --save FILE` 生成一份。
no-common-speed:
  en: The two reports have no speed in common. Each must come from a check that ran probes.
  zh: 两份报告没有可以比较的速度。每份报告都必须来自实际发送过测试请求的检查。
other-load-test:
  en: A load test can be compared only with one that has the same lengths and targets.
  zh: 压力测试只能与长度和目标都相同的另一次压力测试比较。
rules-unusable:
  en: 'the rules cannot be used:'
  zh: 无法使用这些规则：

# Files of rules
file-too-large:
  en: larger than the limit of {limit:,} bytes
  zh: 超过了 {limit:,} 字节的上限
set-too-large:
  en: the set is larger than the limit of {files:,} files or {size:,} bytes
  zh: 超过了 {files:,} 个文件或 {size:,} 字节的上限
unreadable:
  en: 'cannot be read: {message}'
  zh: 无法读取：{message}
bad-archive:
  en: 'the archive cannot be read: {message}'
  zh: 无法读取压缩包：{message}
not-text:
  en: not text in UTF-8, UTF-16 or GBK
  zh: 不是 UTF-8、UTF-16 或 GBK 编码的文本
bad-yaml:
  en: 'not valid YAML: {message}'
  zh: YAML 有误。请检查这里的缩进、冒号、引号和括号
yaml-tab:
  en: 'not valid YAML: this line is indented with a tab. Use spaces'
  zh: YAML 有误：这一行用了制表符（Tab）缩进，请改用空格
yaml-fence:
  en: 'not valid YAML: this line is a Markdown fence (```). Delete it'
  zh: YAML 有误：这一行是 Markdown 的代码块标记（```），请删除
yaml-odd-space:
  en: 'not valid YAML: this line has a no-break or full-width space. Type an ordinary space there'
  zh: YAML 有误：这一行有不换行空格或全角空格，请改用普通空格
yaml-wide-colon:
  en: 'not valid YAML: the key on this line has a full-width colon. Type an ordinary colon and a space'
  zh: YAML 有误：这一行的键后面是全角冒号，请改用英文冒号加一个空格
repeated-key:
  en: the key {key!r} is given twice
  zh: 键 {key!r} 出现了两次
yaml-alias:
  en: anchors and aliases are not allowed
  zh: 不允许使用锚点和别名
yaml-too-deep:
  en: nested deeper than {limit} levels
  zh: 嵌套超过了 {limit} 层
yaml-too-many-values:
  en: more than the limit of {limit:,} values
  zh: 值超过了 {limit:,} 个的上限
no-rule-file:
  en: holds no rule file
  zh: 其中没有规则文件
table-name:
  en: a table must be named gpus.csv, models.csv or formats.csv
  zh: 表格必须命名为 gpus.csv、models.csv 或 formats.csv
table-header:
  en: a header line must name each column once, and one of them `name`
  zh: 表头中每列的名称只能出现一次，且必须有 `name` 列
table-row:
  en: has more cells than there are columns
  zh: 单元格比列数多
not-questions:
  en: must be a list of questions
  zh: 必须是问题的列表
not-apps:
  en: must be a list of applications
  zh: 必须是应用的列表
not-claims:
  en: must be a list of claims
  zh: 必须是建议的列表
list-of-rules:
  en: is a list. A rule needs a file of its own, and advice belongs in claims.yaml
  zh: 这是一个列表。每条规则需要单独的文件，建议应放在 claims.yaml 中
also-in:
  en: '{key} is used twice; it is also in {file}'
  zh: '{key} 出现了两次，{file} 中也有'
used-twice:
  en: is used twice
  zh: 出现了两次
no-rule:
  en: there is no rule
  zh: 没有任何规则
cycle:
  en: 'makes a cycle: {cycle}'
  zh: 形成了循环：{cycle}

# Publishing
not-a-rule:
  en: '{name} is not a rule'
  zh: 没有名为 {name} 的规则
taken:
  en: is taken. Edit that entry, or choose another name
  zh: 已被使用。请编辑那个条目，或换一个名称
listed-as:
  en: is already listed as {name}. Edit that entry
  zh: 目录中已有 {name}，请编辑该条目
fixed-key:
  en: must stay {key}, since links and reports use it
  zh: 必须保持为 {key}，因为链接和报告都在使用它
import-clash:
  en: was changed on the server too. Export again and repeat your change, or import with overwrite
  zh: 服务器上也修改过此处。请重新导出后再修改，或选择覆盖导入
changed-meanwhile:
  en: '{key} was changed by someone else meanwhile'
  zh: '{key} 刚刚被别人修改了'
example-failed:
  en: 'expected {expect}, got: {actual}'
  zh: 预期：{expect}；实际：{actual}
example-invalid:
  en: 'not a valid case: {field}: {reason}'
  zh: 不是有效的案例：{field}：{reason}
examples-cannot-run:
  en: 'cannot be run with this knowledge: {message}'
  zh: 无法用这些知识运行：{message}
comes-first:
  en: '{cause} comes first'
  zh: '{cause} 排在第一'
first:
  en: first
  zh: 排在第一
confirmed:
  en: confirmed
  zh: 已确认
likely:
  en: likely
  zh: 很可能
possible:
  en: possible
  zh: 仅是有可能
not-likely:
  en: not-likely
  zh: 不到“很可能”
not-listed:
  en: not-listed
  zh: 未列出
ruled-out:
  en: ruled-out
  zh: 已排除

# Rules, advice and models
slowdown-order:
  en: slowdown must give the smaller factor first
  zh: 变慢倍数中，较小的数要写在前面
examples-need-both:
  en: examples need one case that the rule matches, and a similar one that it does not
  zh: 需要一个会触发的示例，和一个相近但不会触发的示例
not-a-number-fact:
  en: only numbers may be put into a command, and {name} is not one
  zh: 命令中只能插入数字，而 {name} 不是数字
quote-switch:
  en: put on, off, true and false in quotes; a switch takes ""
  zh: on、off、true 和 false 要加引号；开关请写 ""
claim-needs-condition:
  en: a conditional claim needs holds_when, which says when it holds
  zh: 结论为“视情况而定”时，需要用 holds_when 说明何时成立
claim-cannot-skip:
  en: a claim that is {verdict} cannot have skip_when
  zh: 结论为 {verdict} 的建议不能有 skip_when
above:
  en: '{part} is above {whole}'
  zh: '{part} 大于 {whole}'
no-dense-part:
  en: the embeddings and experts alone are as large as active_params_b
  zh: 仅嵌入层和专家的参数量就已达到 active_params_b

# Conditions
in-condition:
  en: '{reason} (at character {character})'
  zh: '{reason}（第 {character} 个字符）'
empty-condition:
  en: the condition is empty
  zh: 条件为空
long-condition:
  en: longer than {limit} characters
  zh: 超过了 {limit} 个字符
too-many-parts:
  en: too many parts; split it into several signs
  zh: 组成部分太多，请拆成几个迹象
bad-syntax:
  en: cannot be read. For a log line, write logged("its words"), with straight quotes
  zh: 无法解析。日志行请写成 logged("其中的文字")，并使用英文引号
bad-operator:
  en: cannot be read; write and, or, not and ==
  zh: 无法解析，请使用 and、or、not 和 ==
not-allowed:
  en: this is not allowed in a condition
  zh: 条件中不允许这样写
wrong-type:
  en: expected {wanted}, found {found}
  zh: 这里需要{wanted}，实际是{found}
bool:
  en: a yes-or-no test
  zh: 是非判断
number:
  en: a number
  zh: 数字
text:
  en: text
  zh: 文字
version:
  en: a version
  zh: 版本号
not-comparable:
  en: '{type} cannot be compared like this'
  zh: '{type}不能这样比较'
not-a-fact:
  en: '{name} is not a fact'
  zh: 没有名为 {name} 的事实
not-a-function:
  en: '{name}() is not a function'
  zh: 没有名为 {name}() 的函数
did-you-mean:
  en: '{reason}; did you mean {name}?'
  zh: '{reason}。你想写的是 {name} 吗？'
test-a-paste:
  en: test the {name} with flag(), logged() or said()
  zh: 请用 flag()、logged() 或 said() 检查 {name}
only-literals:
  en: a list may hold only written numbers and texts
  zh: 列表中只能直接写数字和文字
quote-version:
  en: write a version in quotes, like "0.14"
  zh: 版本号要加引号，例如 "0.14"
not-one-of:
  en: '{value!r} is not one of {choices}'
  zh: '{value!r} 不是以下之一：{choices}'
quote-text:
  en: '{function}() takes text in quotes'
  zh: '{function}() 中的文字要加引号'
flag-name:
  en: write a flag by its long name with dashes, like --enforce-eager, not {name!r}
  zh: 参数请写带连字符的长名称，例如 --enforce-eager，而不是 {name!r}
variable-name:
  en: write a variable's name in capitals, not {name!r}
  zh: 变量名请用大写，而不是 {name!r}
short-log-phrase:
  en: a log phrase must begin with at least three characters of text
  zh: 日志短语开头至少要有三个字符
number-mark:
  en: mark the number with one {{}}, at the end or before " ... "
  zh: 请用一个 {{}} 标出数字，放在末尾或 " ... " 之前
not-a-term:
  en: '{name} is not a term; the terms are {terms}'
  zh: '{name} 不是词表名；可用的有 {terms}'
empty-phrase:
  en: the phrase {phrase!r} has a part with no word in it
  zh: 短语 {phrase!r} 中有一部分没有任何词

# Terms, phrases and word weights
nested-term:
  en: <{name}> names other terms, so a term cannot name it
  zh: <{name}> 引用了其他词表，因此不能再被词表引用
not-json:
  en: 'is not valid JSON: {message}'
  zh: JSON 有误：{message}
not-a-mapping:
  en: must map each name to its content
  zh: 必须是从名称到内容的映射
not-a-value:
  en: '{value!r} is not a value of {fact}'
  zh: '{value!r} 不是 {fact} 的取值'
what-if-key:
  en: '"{name}" is not a what-if key.'
  zh: “{name}”不是可以假设的项。
what-if-value:
  en: 'the what-if “{name}” needs a value: write {name}=VALUE'
  zh: '假设项“{name}”需要一个值：请写成 {name}=值'
not-a-tool:
  en: 'there is no tool "{name}". The tools are: {names}'
  zh: '没有“{name}”这个工具。可用的工具有：{names}'
not-an-argument:
  en: '"{name}" is not an argument of {tool}.'
  zh: “{name}”不是 {tool} 的参数。
check-takes-nothing:
  en: 'check takes no arguments, so leave out "{name}". The user sets the address of the engine with `tpsdoctor mcp --url`'
  zh: 'check 不接受参数，请去掉“{name}”。引擎地址由用户通过 `tpsdoctor mcp --url` 设置'
