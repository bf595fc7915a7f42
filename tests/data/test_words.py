"""What counts as a word, in each language."""

import pytest

import samefit as sf
from samefit.data import Upload
from samefit.data.reading.corpus import languages
from samefit.data.reading.doubts import Unclear

GERMAN = (
    "Der Bäcker hat das Brot in den Ofen geschoben.\nDie Katze schläft auf dem Sofa und träumt."
)
HINDI = "किसान खेत में काम करता है।\nबच्चे विद्यालय में किताब पढ़ते हैं।"


def read(text, **options):
    return sf.read_corpus(Upload("t.txt", text.encode()), **options)


def words(text, **options):
    return set(read(text, **options).words)


@pytest.mark.parametrize(
    "word",
    [
        "新幹線",
        "冷蔵庫",
        "未使用",
        "不具合",
        "スマートフォン",
        "洗濯機",
        "図書館",
        "可能性",
        "再起動",
        "土曜日",
        "お客様",
        "お母さん",
        "クレジットカード",
        "携帯電話",
        "電子レンジ",
    ],
)
def test_japanese_words_stay_whole_and_can_be_stopped(word):
    text = f"猫と{word}を眺めた。"
    assert words(text) == {"猫", word, "眺める"}
    assert words(text, extra_stop_words=word) == {"猫", "眺める"}
    assert words(word) == {word}


def test_a_typed_stop_word_takes_its_other_forms_and_no_longer_word():
    assert words("冷蔵庫の魚を食べる", extra_stop_words="食べた、冷蔵") == {"冷蔵庫", "魚"}


def test_a_rare_compound_is_counted_as_its_parts():
    corpus = read("電池交換と携帯電話\n電池と携帯電話\n部品の交換", min_documents=2)
    counts = dict(zip(corpus.words, corpus.F.toarray().tolist(), strict=True))
    assert counts == {"電池": [1, 1, 0], "交換": [1, 0, 1], "携帯電話": [1, 1, 0]}
    assert (corpus.count(corpus.texts) != corpus.F).nnz == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("帰った時にその事を話した。進めてまいります。", "帰る 話す 進める"),
        ("帰ったときにそのことを話して頂きました。", "帰る 話す"),
        ("雨の為、税に関してご連絡致します。", "雨 税 連絡"),
        ("映画を見る。料理を作って見る。", "映画 見る 料理 作る"),
        ("田中さんの子供たちが3回来た。", "田中 子供 来る"),
        ("［＃３字下げ］部屋《へや》から山を眺《なが》めた。", "部屋 山 眺める"),
        ("｜峠道《とうげみち》を歩く［＃「歩く」に傍点］", "峠道 歩く"),
        ("山を<ruby>眺<rp>(</rp><rt>なが</rt><rp>)</rp></ruby>めた", "山 眺める"),
        ("山を眺（なが）めた", "山 眺める"),
        ("小説《雪国》を読む", "小説 雪国 読む"),
        ("I'll bake what I've got, and we’d’ve eaten. I`m glad", "bake got eaten glad"),
        ("fish &amp; chips &amp;amp; peas&nbsp;&#38; caf&eacute; &lt;3", "fish chips peas café"),
        ("I&#39;ll cook<br />rice, won&#x27;t I? www.example.org", "cook rice"),
        ("O'Brien's 'quoted' tea at five o'clock", "o'brien quoted tea o'clock"),
        ("salt&notes, if size<limit and depth>zero", "salt notes size limit depth zero"),
        ("hy\u00adphen", "hyphen"),
    ],
)
def test_only_content_words_are_left(text, expected):
    assert words(text) == set(expected.split())


def test_what_an_archive_says_about_a_story_is_left_out():
    rule = "-" * 55
    key = f"{rule}\n【テキスト中に現れる記号について】\n\n《》：ルビ\n{rule}"
    corpus = read(f"猫\n{key}\n山を眺《なが》めた。\n\n底本：「全集」\n入力：誰か\n")
    assert set(corpus.words) == {"猫", "山", "眺める"}
    assert corpus.origins["line"].tolist() == [1, 7]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("German", GERMAN, "bäcker brot ofen geschoben katze schläft sofa träumt"),
        ("Hindi", HINDI, "किसान खेत काम बच्चे विद्यालय किताब पढ़ते"),
        ("French", "L'eau de la rivière est froide, et j’aime qu'il pleuve.", None),
        ("Spanish", "El perro y los gatos duermen en la cocina", "perro gatos duermen cocina"),
        ("Russian", "Кошка спит на окне, и она видит сон", "кошка спит окне видит сон"),
        ("English", "war die casting\nsteel mould", "war die casting steel mould"),
    ],
)
def test_a_language_loses_its_own_stop_words(language, text, expected):
    corpus = read(text)
    assert corpus.language == language and language in languages()
    assert set(corpus.words) == set((expected or "eau rivière froide aime pleuve").split())


def test_the_language_is_reported_and_can_be_overruled():
    assert "German" in read(GERMAN).notes[0]
    assert "und" in words(GERMAN, language="english")
    with pytest.raises(ValueError, match="Klingon.*German"):
        read(GERMAN, language="Klingon")


def test_two_languages_lose_the_stop_words_of_both():
    english = "It was for them that he had been with us, and they were all in the garden."
    german = "Wir sind mit ihm bei uns, aber sie ist nicht da."
    assert not {"the", "were", "und", "nicht"} & words(f"{GERMAN}\n{german}\n{english}")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("我们今天去公园散步\n他喜欢喝茶", "Chinese"),
        ("今天的天氣很好，我在公園散步。", "Chinese"),
        ("วันนี้อากาศดีมาก", "Thai"),
    ],
)
def test_languages_without_spaces_are_refused_by_name(text, name):
    with pytest.raises(Unclear, match=name):
        read(text)


def test_a_language_with_no_list_is_refused_with_a_cure():
    text = "আমি ভাত খাই"
    with pytest.raises(Unclear, match="Bengali") as refusal:
        read(text)
    assert words(text, **refusal.value.first_cures) == set(text.split())
