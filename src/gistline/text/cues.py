"""Short lists of words that signal something about their sentence."""

from gistline.text import flags


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEVER_LAST = _words(
    """mr mrs ms mx dr prof sen rep gov gen lt col maj capt sgt cpl pvt adm cmdr rev hon pres supt det insp messrs
    mme mlle sra srta dra mt ft vs cf viz approx fig figs eq eqs eqn vol vols pp ch chap sec ref refs tab www
    bzw ca vgl ggf evtl inkl nr sog dipl ing hr fr av avda pág núm sig dott dhr mevr bijv ул им стр рис см тыс"""
)
"""Abbreviations that something always follows."""

SOMETIMES_LAST = _words(
    """st jr sr inc corp co ltd bros dept univ assn ave blvd rd etc al ed eds est esp incl misc ph
    jan feb apr jun jul aug sep sept oct nov dec calif fla colo conn ariz ala mich minn okla tenn wis va ga ky md
    tel ext deg oz lb lbs usw mio mrd jh chr str bd ee uu гг руб др млн млрд"""
)
"""Abbreviations that can also end a sentence."""

BEFORE_NUMBERS = _words("no nos art mar op para")
"""Words that are abbreviations only when a number follows."""

_NEGATIONS = _words(
    """not no never none nothing nobody neither nor cannot without t dont doesnt didnt isnt wasnt cant wont hardly
    ne pas jamais aucun aucune sans nunca ni sin ningún nicht kein keine keinen nie ohne non não nem niet geen
    inte ikke ej не нет ни никогда без لا لم لن ليس नहीं 不 没 沒 没有 沒有 未 无 無 非 并未 並未 并非 並非 不是
    不会 不會 不能 不再 尚未 无法 無法 从未 從未 ない ず なかっ ません せん ไม่ 안 않다 않았다 않는다 없다"""
)
_QUANTITIES = _words(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million
    billion trillion half dozen twice deux trois quatre cinq dix cent mille dos tres cuatro cinco diez cien mil
    zwei drei vier fünf zehn hundert tausend"""
)
_REFERRING = _words(
    """he she it they him his her its their them such but however yet and also so then thus
    therefore hence instead meanwhile moreover furthermore nevertheless nonetheless otherwise besides still
    consequently additionally similarly likewise or nor
    il elle ils elles mais cependant pourtant toutefois cela celui celle ceux donc ainsi
    él ella ellos ellas pero además eso esto asimismo er sie aber doch jedoch außerdem dabei deshalb
    他 她 它 他们 她们 它们 他們 她們 但 但是 然而 不过 不過 而 而且 因此 所以 此外 另外 同时 同時 这 這 这些 這些 这样
    彼 彼女 しかし だが また それ これ そして он она они но однако"""
)
_POINTING = _words("this that these those both neither")
_PERSONAL = _words("i me my you your je tu vous yo ich du 我 你 您")
_SUSPECTS = _words(
    """reserved click tap unsubscribe newsletter getty reuters ap afp epa bloomberg
    cookies javascript browser photo photograph contributed
    gutenberg reproduced redistributed warranty warranties proceedings license licence doi arxiv isbn pp wrote
    版权 版權 版权所有 转载 点击 扫码 摄"""
)
_NOISE_OPENERS = _words(
    """related pictured file photo photos photograph
    picture pictures image images illustration illustrated foto caption credit figure
    fig table advert advertisement sponsored story article scroll read watch share follow please subscribe sign
    additional reporting editing last first updated published posted copyright http https www references
    bibliography works n na none nil null nan nope no idk dunno unsure not nothing dont
    did skipped prefer
    publicité publicidad anzeige werbung nada rien aucun keine nichts références referencias literatur
    广告 廣告 责任编辑 責任 責任編輯 责编 编辑 編輯 图片 圖片 来源 來源 图 摄影 攝影 写真 参考 参考文献
    无 無 没有 沒有 暂无 暂 不 不知道 なし 特に"""
)
_CONCLUDING = _words(
    """agreed resolved decided approved adopted rejected voted consensus unanimously carried motion action decision
    conclude conclusion summary summarize summarise recommend recommends recommendation
    abstract conclusions findings actions outcome tl tldr 摘要 总结 總結
    décidé décide approuvé approuve adopté adopte résumé décision unanimité
    acordó acuerda aprobó aprueba decidió acuerdo conclusión resumen unanimidad
    beschlossen beschließt beschluss einstimmig zusammenfassend fazit
    决定 決定 决议 決議 同意 一致 审议 總之 总之 综上 综上所述 綜上所述 结论 結論 承認 合意"""
)
_FORMULAIC = _words(
    """pursuant hereby herein hereof hereto hereunder thereunto undersigned whereof witness duly conjunction
    incorporated forward assurance undertake disclaim disclaims liable informational material immaterial
    welcomed thanked
    adjourned quorum apologies minutes agenda order thank thanks welcome hear mute muted slide slides morning afternoon
    see refer table figure fig section appendix exhibit organized organised structured acknowledge grateful supported
    merci séance gracias sesión danke sitzung 谢谢 謝謝 感谢 感謝 大家 特此 详见 詳見"""
)

CUES: dict[str, int] = {}
for _list, _flag in (
    (NEVER_LAST | SOMETIMES_LAST | BEFORE_NUMBERS, flags.ABBREVIATION),
    (_NEGATIONS, flags.NEGATION),
    (_QUANTITIES, flags.QUANTITY),
    (_REFERRING, flags.REFERS),
    (_POINTING, flags.POINTS),
    (_PERSONAL, flags.PERSONAL),
    (_SUSPECTS, flags.SUSPECT),
    (_NOISE_OPENERS, flags.OPENS_NOISE),
    (_CONCLUDING, flags.CONCLUDES),
    (_FORMULAIC, flags.FORMULAIC),
):
    CUES |= {word: CUES.get(word, 0) | _flag for word in _list}
