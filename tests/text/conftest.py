import pytest

from bats.text import read_prose, word_spans


@pytest.fixture
def read():
    """The sentences, parted by bars. It checks that each plain word is found in the source, with either line end."""

    def read(source, markup):
        results = set()
        for text in (source, source.replace("\n", "\r\n")):
            prose = read_prose(text, markup)
            for number, sentence in enumerate(prose.sentences):
                for span in set(word_spans(sentence)) - set(prose.stand_ins(number)):
                    word = sentence[slice(*span)]
                    if word.isascii() and word.isalpha():
                        assert text[slice(*prose.locate(number, *span))] == word
            results.add("|".join(prose.sentences))
        (result,) = results
        return result

    return read
