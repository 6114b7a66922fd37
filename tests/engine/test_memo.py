from engine.memo import forget, memo


def test_an_answer_is_remembered_until_it_is_forgotten():
    asked = []

    @memo()
    def double(number):
        asked.append(number)
        return 2 * number

    assert [double(1), double(1), double(2)] == [2, 2, 4]
    forget()
    assert double(1) == 2
    assert asked == [1, 2, 1]
